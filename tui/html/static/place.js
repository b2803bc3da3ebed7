// Keeps the address in step with the gateway's place, so that Back and a reload work.

let wanted // the gateway's place and what lies under it
let goingBack = false

export function currentPlace() {
  return location.hash.slice(1)
}

// A sheet has one entry in the history, which goes when the sheet closes.
export function showPlace(place, under) {
  wanted = [place, under]
  if (goingBack || place === currentPlace()) return
  const address = place ? `#${place}` : location.pathname + location.search
  const below = history.state?.under ?? null
  if (below === place) {
    goingBack = true
    history.back()
  } else if (below === null) {
    history.pushState({ under }, "", address)
  } else {
    history.replaceState({ under }, "", address)
  }
}

export function followHistory(go) {
  addEventListener("popstate", () => {
    if (!goingBack) return go(currentPlace())
    goingBack = false
    showPlace(...wanted)
  })
}
