// Sends taps, keys and fields to the gateway. An element says what it does in `data-do`.

import { moveAmongTargets, noteOwnAct } from "./focus.js"

const POINT_AFTER = 40 // milliseconds, so that a passing mouse sends nothing
const SEARCH_AFTER = 150

let stamp = 0 // of what the page shows
const pressed = {} // the stamps when the pointer and the key came down
let otherKeys = 0 // two presses of Enter with another key between them are no double press
let pointing, pointed, searching

export function setStamp(latest) {
  stamp = latest
}

export function listen(send) {
  const act = (element, more) =>
    send({ type: "do", act: JSON.parse(element.dataset.do), stamp, ...more })

  const point = element => {
    clearTimeout(pointing)
    pointing = setTimeout(() => {
      const spelled = element?.dataset.do ?? "null"
      if (spelled !== pointed) send({ type: "point", act: JSON.parse(spelled) })
      pointed = spelled
    }, POINT_AFTER)
  }

  addEventListener("pointerdown", () => (pressed.pointer = stamp))
  addEventListener("pointercancel", () => delete pressed.pointer)

  addEventListener("click", event => {
    const element = event.target.closest("[data-do]:not(form)")
    const byKey = event.detail === 0
    const shown = pressed[byKey ? "key" : "pointer"] ?? stamp
    delete pressed[byKey ? "key" : "pointer"]
    if (!element) return
    clearTimeout(pointing)
    noteOwnAct(byKey)
    act(element, {
      stamp: shown,
      value: element.value ?? "",
      by: byKey ? `key ${otherKeys}` : "pointer",
      time: event.timeStamp / 1000,
      x: byKey ? 0 : Math.round(event.clientX),
      y: byKey ? 0 : Math.round(event.clientY),
    })
  })

  addEventListener("keydown", event => {
    if (event.isComposing) return
    const presses = event.key === "Enter" || event.key === " "
    const typing = event.target.matches("input")
    pressed.key = presses && !typing ? stamp : undefined
    if (!presses) otherKeys++
    if (event.key === "Escape" && !event.repeat) {
      const ways = [...document.querySelectorAll("[data-escape]")]
      ways.findLast(each => !each.closest("[inert]"))?.click()
    } else if (event.key.startsWith("Arrow") && !typing && !event.altKey) {
      const forward = event.key === "ArrowRight" || event.key === "ArrowDown"
      if (moveAmongTargets(forward ? 1 : -1)) event.preventDefault()
    }
  })

  addEventListener("submit", event => {
    event.preventDefault()
    const field = event.target.querySelector("input")
    const sent = act(event.target, { value: field.value })
    if (sent && "clears" in event.target.dataset) field.value = ""
  })

  addEventListener("input", event => {
    const form = event.target.closest("[data-live]")
    if (!form) return
    clearTimeout(searching)
    searching = setTimeout(() => act(form, { value: event.target.value }), SEARCH_AFTER)
  })

  addEventListener("pointerover", event => {
    if (event.pointerType === "mouse") point(event.target.closest("[data-point]"))
  })
  addEventListener("focusin", event => {
    if (event.target.matches(":focus-visible")) point(event.target.closest("[data-point]"))
  })
}
