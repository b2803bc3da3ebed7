// Changes the page to match the gateway's HTML. Elements that stay are never replaced or moved,
// so they keep their focus, their scroll position and what has been typed into them.

const parts = new Map() // the latest HTML of each, by id
const drafts = new Map() // what a chat's field held when it left the page, by id
const OWN_ATTRIBUTES = ["style"] // those that the scripts set
let changed

export function forgetParts() {
  parts.clear()
}

export function patch(news) {
  for (const [id, html] of Object.entries(news)) {
    html === null ? parts.delete(id) : parts.set(id, html)
  }
  changed = new Set(Object.keys(news))
  const followed = [...document.querySelectorAll("[data-follow]")]
  const scrolledBack = followed.filter(list => !atEnd(list))
  for (const id of Object.keys(news).reverse()) {
    const element = document.getElementById(id)
    if (element && changed.has(id) && parts.has(id)) fill(element)
  }
  for (const list of document.querySelectorAll("[data-follow]")) {
    if (!scrolledBack.includes(list)) list.scrollTop = list.scrollHeight
  }
}

addEventListener("resize", () => {
  for (const list of document.querySelectorAll("[data-follow]")) list.scrollTop = list.scrollHeight
})

function atEnd(list) {
  return list.scrollHeight - list.scrollTop - list.clientHeight < 24
}

function fill(part) {
  changed.delete(part.id)
  const template = document.createElement("template")
  template.innerHTML = parts.get(part.id) ?? ""
  matchChildren(part, template.content)
}

function keyOf(node) {
  const name = node.id || (node.dataset?.do ? node.dataset.do + (node.value ?? "") : "")
  return `${node.nodeName} ${name}`
}

function matchChildren(parent, model) {
  const unused = new Map() // the children that there are, by key
  for (const child of parent.childNodes) {
    unused.set(keyOf(child), [...(unused.get(keyOf(child)) ?? []), child])
  }
  const pairs = [...model.childNodes].map(wanted => [wanted, unused.get(keyOf(wanted))?.shift()])
  for (const child of [...unused.values()].flat()) remove(child)
  let next = parent.firstChild
  for (const [wanted, present] of pairs) {
    if (present === undefined) {
      parent.insertBefore(wanted, next)
      setUp(wanted)
      continue
    }
    if (present === next) next = next.nextSibling
    else if (present.contains(document.activeElement)) next = stepPast(present, next)
    else parent.insertBefore(present, next)
    match(present, wanted)
  }
}

// Moving the element with the focus would blur it, so those before it go behind it.
function stepPast(element, from) {
  const skipped = []
  for (let node = from; node !== element; node = node.nextSibling) skipped.push(node)
  element.after(...skipped)
  return element.nextSibling
}

function match(node, model) {
  if (node.isEqualNode(model)) return
  if (node.nodeType !== Node.ELEMENT_NODE) {
    node.nodeValue = model.nodeValue
    return
  }
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name) && !OWN_ATTRIBUTES.includes(name)) node.removeAttribute(name)
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value)
  }
  if (!node.matches("[data-part], #flights")) matchChildren(node, model)
}

function within(node, selector) {
  if (node.nodeType !== Node.ELEMENT_NODE) return []
  return [...(node.matches(selector) ? [node] : []), ...node.querySelectorAll(selector)]
}

function remove(node) {
  for (const field of within(node, "[data-clears] input")) drafts.set(field.id, field.value)
  node.remove()
}

function setUp(node) {
  for (const field of within(node, "[data-clears] input")) field.value = drafts.get(field.id) ?? ""
  for (const each of within(node, "[data-lasts]")) {
    each.style.setProperty("--lasts", `${each.dataset.lasts}s`)
  }
  within(node, "[data-part]").forEach(fill)
}
