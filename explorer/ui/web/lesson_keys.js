// Page Down and Page Up, which a presenter's clicker sends. A button's own shortcut is deaf once a control has focus.
const BUTTONS = { PageDown: ".st-key-course_next button", PageUp: ".st-key-course_back button" }
const PAGES_BY_ITSELF = 'textarea, [role="combobox"][aria-expanded="true"], [data-testid="stDataFrame"]'
const LEFT_BEHIND = "body, .st-key-course_start button, .st-key-lesson_contents button"

let shown

export default function ({ data: step }) {
  // A step begins with its picture, however far the last one was scrolled.
  if (step !== shown) document.querySelector('[data-testid="stMain"]').scrollTo(0, 0)
  shown = step

  // The button that opened the lesson is going, so the keyboard carries on from Next.
  if (navigator.userActivation.hasBeenActive && document.activeElement.matches(LEFT_BEHIND))
    document.querySelector(BUTTONS.PageDown)?.focus({ preventScroll: true })

  const press = event => {
    const isModified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey
    if (!(event.key in BUTTONS) || isModified || event.target.closest(PAGES_BY_ITSELF)) return
    event.preventDefault()
    event.stopPropagation()
    if (!event.repeat) document.querySelector(BUTTONS[event.key]).click()
  }
  addEventListener("keydown", press, true)
  return () => removeEventListener("keydown", press, true)
}
