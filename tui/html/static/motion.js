// Has a resource fly from its source to the stock. The style moves everything else.

const MOST_AT_ONCE = 4

let lastTap

addEventListener("pointerdown", event => (lastTap = { x: event.clientX, y: event.clientY }))

function centre(element) {
  const box = element?.getBoundingClientRect()
  return box?.width ? { x: box.x + box.width / 2, y: box.y + box.height / 2 } : undefined
}

function counts() {
  return [...document.querySelectorAll("[data-count]")].map(each => [each, +each.dataset.count])
}

export function withFlights(change) {
  const before = new Map(counts())
  change()
  const still = matchMedia("(prefers-reduced-motion)").matches || document.querySelector(".still")
  if (still || document.hidden) return
  for (const [stock, count] of counts()) {
    const gained = Math.min(MOST_AT_ONCE, count - before.get(stock))
    for (let number = 0; number < gained; number++) fly(stock.querySelector(".icon"), number)
  }
}

function fly(icon, number) {
  const from = centre(document.querySelector("[data-source]")) ?? lastTap
  const to = centre(icon)
  if (!from || !to) return
  const copy = icon.cloneNode(true)
  copy.classList.add("flying")
  document.getElementById("flights").append(copy)
  const at = ({ x, y }, scale) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})` })
  const timing = { duration: 520, delay: 90 * number, easing: "ease-in-out", fill: "both" }
  copy.animate([at(from, 1.6), at(to, 0.8)], timing).finished.finally(() => copy.remove())
}
