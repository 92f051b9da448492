// Clicks and keys for a list of bars that Python has drawn.

export default function ({ parentElement, data, setTriggerValue }) {
  const frame = parentElement.querySelector(".frame")
  const focused = frame.querySelector("button:focus")?.dataset.feature
  const scrolled = frame.subject === data.subject ? frame.scrollTop : 0
  if (frame.drawn !== data.html) frame.innerHTML = frame.drawn = data.html
  frame.subject = data.subject
  frame.scrollTop = scrolled

  // The list is one stop for the Tab key, and the arrows move within it.
  const buttons = [...frame.querySelectorAll("button")]
  const entry = frame.querySelector("[aria-pressed=true]") ?? buttons[0]
  for (const [place, button] of buttons.entries()) {
    button.tabIndex = button === entry ? 0 : -1
    button.onclick = () => setTriggerValue("event", Number(button.dataset.feature))
    button.onkeydown = event => {
      const next = buttons[place + { ArrowUp: -1, ArrowDown: 1 }[event.key]]
      if (!next) return
      event.preventDefault()
      next.focus()
      next.click()
    }
    if (button.dataset.feature === focused) button.focus({ preventScroll: true })
  }
}
