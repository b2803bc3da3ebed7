// Where to tap an element, or else what the page suggests. It is null while there is nothing to
// tap, or something covers it. The tests, a trial and a benchmark play whole games by this.
element => {
  if (!element && document.querySelector(".result")) return null
  // If the page changes just before a tap, that may open a thing's details. The reminder closes them.
  element ??= [".sheet-foot .primary", ".sheet .reminder.urgent", ".needed [data-main]", ".needed [data-first]"]
    .flatMap(selector => [...document.querySelectorAll(selector)])
    .find(each => each.getClientRects().length && !each.closest("[inert]"))
  element?.scrollIntoView({ block: "nearest" })
  const box = element?.getBoundingClientRect()
  const centre = box && [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)
  return box && element.contains(document.elementFromPoint(...centre)) ? centre : null
}
