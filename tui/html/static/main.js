// Puts the page together. No script holds a rule or a word: the gateway sends both as HTML.

import { countDown, keepAwake, ring, speak } from "./alerts.js"
import { keepingFocus } from "./focus.js"
import { listen, setStamp } from "./input.js"
import { withFlights } from "./motion.js"
import { forgetParts, patch } from "./patch.js"
import { currentPlace, followHistory, showPlace } from "./place.js"
import { connect, send } from "./socket.js"

function show(frame, first) {
  if (first) forgetParts()
  keepingFocus(() => withFlights(() => patch(frame.parts)))
  setStamp(frame.stamp)
  document.title = frame.title
  showPlace(frame.place, frame.under)
  countDown(frame.seconds)
  speak(frame.spoken)
  if (frame.ring) ring()
}

// A phone's keyboard shrinks only the visual viewport, and would cover the field.
function fitKeyboard() {
  const { height, offsetTop, scale } = visualViewport
  const covered = scale < 1.01 && height < innerHeight - 1
  document.body.style.setProperty("--height", covered ? `${height}px` : "")
  document.body.style.setProperty("--top", covered ? `${offsetTop}px` : "")
}

visualViewport.addEventListener("resize", fitKeyboard)
visualViewport.addEventListener("scroll", fitKeyboard)
listen(send)
followHistory(place => send({ type: "go", place }))
connect(currentPlace, show)
keepAwake()
