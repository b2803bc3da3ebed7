// Says where the focus goes. It moves only for the player's own act, or if its element has gone.

const ANSWER_WITHIN = 1000 // milliseconds

let own // the player's last act, until the page has changed for it
let byKeyboard = false
let opener // the element that had the focus before a sheet opened

function usable(element) {
  return element?.isConnected && element.getClientRects().length && !element.closest("[inert]")
}

function first(...selectors) {
  return selectors.flatMap(each => [...document.querySelectorAll(each)]).find(usable)
}

export function noteOwnAct(byKey) {
  own = { time: performance.now(), stood: first("[data-main]", "[data-first]") }
  byKeyboard = byKey
}

export function moveAmongTargets(step) {
  const targets = [...document.querySelectorAll(".target")].filter(usable)
  const inList = document.activeElement.matches(".scrolls")
  if (inList || targets.length === 0) return false
  const at = targets.indexOf(document.activeElement)
  targets.at(at < 0 ? 0 : (at + step) % targets.length).focus()
  return true
}

export function keepingFocus(change) {
  const focused = document.activeElement
  const sheetBefore = first("[role=dialog]")
  change()
  const sheet = first("[role=dialog]")
  if (focused.matches("input") && usable(focused)) return
  if (sheet) {
    if (!sheetBefore) opener = focused
    if (!sheet.contains(document.activeElement)) sheet.focus()
    return
  }
  const next = first("[data-main]", "[data-first]", ".chatting #chat-lines")
  const answered = own && performance.now() - own.time < ANSWER_WITHIN && next !== own.stood
  const lost = !usable(document.activeElement) || document.activeElement.matches("body, #dock")
  if (sheetBefore && !answered && usable(opener) && opener !== document.body) {
    opener.focus({ preventScroll: true })
  } else if (byKeyboard && (answered || lost)) {
    const target = next ?? (lost ? first("#dock", "#contents") : undefined)
    target?.focus()
  } else if (answered) {
    next?.scrollIntoView({ block: "nearest" })
  }
  if (answered) own = undefined
}
