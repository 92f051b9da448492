// Streamlit puts an open menu at the end of the document. Tab should enter it, and closing it should lead back.
const OPEN_BUTTON = '[data-testid="stPopoverButton"][aria-expanded="true"]'

function enter({ key, shiftKey, target: button }) {
  const menu = document.querySelector('[data-testid="stPopoverBody"]')
  if (key !== "Tab" || shiftKey || !menu || !button.matches(OPEN_BUTTON)) return
  menu.tabIndex = -1
  menu.focus() // the browser then moves on from here, to the menu's first control
  new MutationObserver((_, observer) => {
    if (menu.isConnected) return
    observer.disconnect()
    if (document.activeElement === document.body) button.focus()
  }).observe(document.body, { childList: true, subtree: true })
}

export default function () {
  addEventListener("keydown", enter, true)
  return () => removeEventListener("keydown", enter, true)
}
