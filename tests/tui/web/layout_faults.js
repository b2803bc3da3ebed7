// Lists what is too small on a page, and what is cut or sticks out of its place.
touch => {
  const faults = new Set()
  const name = element => `${element.tagName}.${element.className.baseVal ?? element.className}`
  const boxOf = element => element.getBoundingClientRect()
  const inSight = element => {
    if (!element.checkVisibility({ visibilityProperty: true })) return false
    for (let each = element; each; each = each.parentElement) {
      if (getComputedStyle(each).clipPath === "inset(50%)" || each.matches("[inert]")) return false
    }
    return true
  }
  for (const element of document.querySelectorAll("button, a, input")) {
    const { width, height } = boxOf(element)
    if (touch && inSight(element) && Math.min(width, height) < 43.9) {
      faults.add(`${name(element)} is ${Math.round(width)}×${Math.round(height)}`)
    }
  }
  for (const element of document.querySelectorAll("html, body *:not(svg, svg *, input, .drawings)")) {
    const { overflowX, overflowY } = getComputedStyle(element)
    if (!inSight(element)) continue
    const holds = overflowX !== "visible" || element.matches("html")
    if (holds && element.scrollWidth > element.clientWidth + 1) {
      faults.add(`${name(element)} is cut or scrolls sideways`)
    }
    if (overflowY === "hidden" && element.scrollHeight > element.clientHeight + 1) {
      faults.add(`${name(element)} is cut below`)
    }
  }
  for (const card of document.querySelectorAll(".card")) {
    const columns = getComputedStyle(card).gridTemplateColumns.split(" ").length
    if (inSight(card) && columns > 2) faults.add(`${name(card)} has a part outside its grid`)
  }
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT)
  while (texts.nextNode()) {
    const { parentElement: parent, data } = texts.currentNode
    if (!data.trim() || !inSight(parent)) continue
    const words = `"${data.trim().slice(0, 30)}" in ${name(parent)}`
    if (parseFloat(getComputedStyle(parent).fontSize) < 14) faults.add(`${words} is small`)
    const range = new Range()
    range.selectNode(texts.currentNode)
    const text = boxOf(range)
    const place = boxOf(parent.closest(".floor, .card, .slot, .button, .tab, .chip, li, td, body"))
    if (text.width && (text.left < place.left - 2 || text.right > place.right + 2)) {
      faults.add(`${words} sticks out`)
    }
    if (range.getClientRects().length > Math.max(3, data.trim().length / 3)) {
      faults.add(`${words} is squeezed`)
    }
  }
  const [dock, prompt] = ["#dock", ".prompt-text"].map(each => document.querySelector(each))
  if (prompt && inSight(prompt) && boxOf(prompt).bottom + dock.scrollTop > boxOf(dock).bottom) {
    faults.add("the prompt is below the fold")
  }
  return [...faults]
}
