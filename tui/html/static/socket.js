// Keeps the socket to the gateway open, and shows when it is not.

import { reloadIfOtherPage } from "./reload.js"

const SILENCE = 3500 // milliseconds; the gateway sends something every second
const FIRST_ANSWER = 8000
const RETRY = 1000

const { version, room } = document.body.dataset
let socket, watchdog, open
let heard = 0
let stopped = false

function showState(state) {
  for (const line of document.querySelectorAll("#connection [data-state]")) {
    line.hidden = line.dataset.state !== state
  }
  document.body.classList.toggle("offline", state !== "")
}

function drop() {
  clearTimeout(watchdog)
  if (socket) {
    socket.onmessage = socket.onclose = null
    socket.close()
  }
  socket = undefined
}

function lose(code) {
  drop()
  stopped = document.querySelector(`#connection [data-state="${code}"]`) !== null
  showState(stopped ? String(code) : "lost")
  if (stopped) return
  reloadIfOtherPage(version)
  watchdog = setTimeout(open, RETRY)
}

function expectWithin(milliseconds) {
  clearTimeout(watchdog)
  watchdog = setTimeout(lose, milliseconds)
}

export function connect(currentPlace, show) {
  open = () => {
    drop()
    const url = new URL("socket", location.href)
    url.protocol = location.protocol.replace("http", "ws")
    url.search = new URLSearchParams({ version, place: currentPlace() })
    if (room !== undefined) url.searchParams.set("room", "")
    let first = true
    socket = new WebSocket(url)
    socket.onclose = event => lose(event.code)
    socket.onmessage = event => {
      heard = Date.now()
      expectWithin(SILENCE)
      const frame = JSON.parse(event.data)
      if (frame === null) return
      if (first) showState("")
      show(frame, first)
      first = false
    }
    expectWithin(FIRST_ANSWER)
  }
  // A locked phone's socket dies without a word, and its timers stand still.
  const wake = () => {
    if (stopped || document.hidden || !heard || Date.now() - heard < SILENCE) return
    showState("lost")
    open()
  }
  for (const name of ["visibilitychange", "pageshow", "online"]) addEventListener(name, wake)
  for (const button of document.querySelectorAll("[data-connect]")) {
    button.addEventListener("click", () => {
      stopped = false
      showState("connecting")
      open()
    })
  }
  open()
}

// Returns whether it was sent.
export function send(message) {
  const live = socket?.readyState === WebSocket.OPEN && Date.now() - heard < SILENCE
  if (live) socket.send(JSON.stringify(message))
  return live
}
