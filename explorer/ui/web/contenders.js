// The features ranked by the gain of their best split, as buttons that choose one.

function draw(template, entry) {
  const button = template.content.firstElementChild.cloneNode(true)
  for (const part of ["name", "gain", "standing"]) button.querySelector(`.${part}`).textContent = entry[part]
  button.querySelector("i").style.width = `${100 * entry.length}%`
  button.classList.toggle("best", entry.best)
  return button
}

export default function ({ parentElement, data, setTriggerValue }) {
  const [frame, list, template] = [".frame", ".list", "template"].map(part => parentElement.querySelector(part))
  frame.style.height = data.height
  const drawn = JSON.stringify(data.entries)
  if (drawn !== list.drawn) list.replaceChildren(...data.entries.map(entry => draw(template, entry)))
  list.drawn = drawn

  data.entries.forEach(({ feature }, place) => {
    const button = list.children[place]
    button.ariaPressed = feature === data.chosen
    button.tabIndex = feature === data.chosen ? 0 : -1
    button.onclick = () => setTriggerValue("event", { feature })
  })
  const chosen = list.querySelector("[aria-pressed=true]")
  const top = chosen.offsetTop - list.scrollTop
  if (top < 0 || top + chosen.offsetHeight > list.clientHeight) list.scrollTop += top - list.clientHeight / 2

  list.onkeydown = event => {
    const next = { ArrowUp: event.target.previousSibling, ArrowDown: event.target.nextSibling }[event.key]
    if (next !== undefined) event.preventDefault()
    next?.focus()
  }
}
