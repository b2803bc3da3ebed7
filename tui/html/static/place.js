// Keeps the address in step with the gateway's place, so that Back and a reload work.

let wanted // the gateway's place and what lies under it
let goingBack = false

export function currentPlace() {
  return location.hash.slice(1)
}

// A frame that was on its way as Back was pressed still has the old place, and must not undo that.
export function showPlace(place, under) {
  const moved = place !== wanted?.[0]
  wanted = [place, under]
  if (moved) setAddress(place, under)
}

// A sheet has one entry in the history, which goes when the sheet closes.
function setAddress(place, under) {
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
    setAddress(...wanted)
  })
}
