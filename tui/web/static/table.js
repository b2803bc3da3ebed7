// Fits textual-serve's terminal to a phone, and keeps it connected. It must load before that script.
"use strict";

const KEYBOARD_CODE = 7431; // see guest_app.py
const STAY_CLOSED = {
  // see gateway.py
  4001: "You have this table open in another tab.",
  4002: "This tab has left the table. Your seat waits for you.",
};
const RETRY_MS = 1500;
const [MOST_COLUMNS, MOST_ROWS] = [200, 60]; // see guest_config.py
const LARGEST_FONT = 18;
// The layouts in order of preference: columns, rows, and the smallest font that is worth it.
const LAYOUTS = [
  [120, 36, 13],
  [80, 24, 12],
  [40, 36, 9],
  [80, 24, 5],
  [40, 36, 5],
];

// With this, the terminal draws at twice its size under the phone emulation of developer tools.
delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;

// The library keeps its terminal to itself, so it is caught as it gets its first property.
Object.defineProperty(Object.prototype, "websocket_url", {
  configurable: true,
  set() {
    delete Object.prototype.websocket_url;
    this.websocket_url = `ws://${location.host}/ws`;
    takeOver(this);
  },
});

function takeOver(session) {
  const connect = session.connect.bind(session);
  session.connect = async () => {
    const terminal = (window.terminal = session.terminal);
    await document.fonts.load("16px 'Roboto Mono'");
    session.fit = () => fit(session);
    terminal.onTitleChange((title) => (document.title = title || "Undercities"));
    ringOnBell(terminal);
    raiseKeyboardForTextOnly(terminal);
    scrollOnSwipe(session);
    stayConnected(session, connect);
  };
}

function fit({ terminal, fitAddon }) {
  if (terminal.textarea.inputMode === "text" && navigator.maxTouchPoints > 0) {
    return; // the keyboard has taken the room, and will give it back
  }
  const sizes = [];
  const sizeAt = (font) => {
    terminal.options.fontSize = font;
    return (sizes[font] = fitAddon.proposeDimensions());
  };
  search: for (const [columns, rows, smallest] of LAYOUTS) {
    for (let font = LARGEST_FONT; font >= smallest; font--) {
      const size = sizes[font] ?? sizeAt(font);
      if (size.cols >= columns && size.rows >= rows) {
        terminal.options.fontSize = font;
        break search;
      }
    }
  }
  const { cols, rows } = fitAddon.proposeDimensions();
  terminal.resize(Math.min(cols, MOST_COLUMNS), Math.min(rows, MOST_ROWS));
}

function showNotice(text, action) {
  const notice = document.getElementById("notice");
  const button = notice.querySelector("button");
  notice.hidden = !text;
  notice.querySelector("p").textContent = text;
  button.hidden = !action;
  button.onclick = action;
}

function stayConnected(session, connect) {
  const open = () => {
    session.terminal.reset();
    connect();
    const { socket } = session;
    const send = socket.send.bind(socket);
    socket.send = (message) => socket.readyState === WebSocket.OPEN && send(message);
    socket.addEventListener("message", () => showNotice(""), { once: true });
    socket.addEventListener("close", ({ code }) => {
      document.title = "Undercities";
      if (code in STAY_CLOSED) {
        showNotice(STAY_CLOSED[code], retry);
      } else {
        showNotice("The host is not answering. Still trying…");
        setTimeout(retry, RETRY_MS);
      }
    });
    session.terminal.focus();
  };
  const retry = async () => {
    showNotice("Connecting…");
    const page = await fetch("/")
      .then((response) => response.text())
      .catch(() => null);
    if (page === null) {
      showNotice("The host is not answering. Still trying…");
      setTimeout(retry, RETRY_MS);
    } else if (page.includes('id="terminal"')) {
      open();
    } else {
      location.reload(); // the host is full, or wants a new code
    }
  };
  open();
}

// Browsers allow sound and vibration only once the page has been touched.
function ringOnBell(terminal) {
  let audio = null;
  const allow = () => (audio ??= new AudioContext()).resume();
  for (const event of ["click", "keydown"]) {
    addEventListener(event, allow, true);
  }
  terminal.onBell(() => {
    navigator.vibrate?.(200);
    if (audio) {
      const tone = new OscillatorNode(audio, { frequency: 660 });
      tone.connect(new GainNode(audio, { gain: 0.1 })).connect(audio.destination);
      tone.start();
      tone.stop(audio.currentTime + 0.15);
    }
  });
}

function raiseKeyboardForTextOnly(terminal) {
  const field = terminal.textarea;
  // A keyboard follows the mode only when the field gets the focus anew.
  const refocus = () => {
    field.blur();
    field.focus({ preventScroll: true });
  };
  field.inputMode = "none";
  terminal.parser.registerOscHandler(KEYBOARD_CODE, (typing) => {
    const mode = typing === "1" ? "text" : "none";
    if (field.inputMode !== mode) {
      field.inputMode = mode;
      refocus();
      dispatchEvent(new Event("resize"));
    }
    return true;
  });
  // An iPhone raises it only in answer to a tap.
  terminal.element.addEventListener("touchend", () => field.inputMode === "text" && refocus());
}

function scrollOnSwipe({ terminal, element }) {
  let lastY = 0;
  element.addEventListener("touchstart", ({ touches }) => (lastY = touches[0].clientY));
  element.addEventListener("touchmove", ({ touches }) => {
    const { clientX, clientY } = touches[0];
    const step = (2 * element.clientHeight) / terminal.rows;
    if (touches.length === 1 && Math.abs(clientY - lastY) >= step) {
      const wheel = { clientX, clientY, deltaY: Math.sign(lastY - clientY), deltaMode: 1 };
      terminal.element.dispatchEvent(new WheelEvent("wheel", wheel));
      lastY = clientY;
    }
  });
}
