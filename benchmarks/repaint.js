// Notes when a key was last pressed, and when the frame came that showed the last change to a picture on screen.
() => {
  const clock = (window.clock ??= { watched: new WeakSet() })
  const isPicture = element => {
    const box = element.getBoundingClientRect()
    return box.width > 150 && box.top < innerHeight && !element.closest("[data-testid=stSidebar]")
  }
  // Sizes are read after the frame, so that the stopwatch causes no layout of its own.
  const afterFrame = work => requestAnimationFrame(() => scheduler.postTask(work, { priority: "user-blocking" }))
  const painted = parts => afterFrame(() => parts.some(isPicture) && (clock.painted = performance.now()))
  const notice = changes => {
    const parts = new Set()
    for (const change of changes) {
      for (const part of [change.target, ...change.addedNodes]) {
        if (!(part instanceof Element)) continue
        watchShadows(part)
        parts.add(part.closest("svg") ?? (part === change.target ? null : part.querySelector("svg")))
      }
    }
    parts.delete(null)
    if (parts.size) painted([...parts])
  }
  const watch = root => {
    if (clock.watched.has(root)) return
    clock.watched.add(root)
    new MutationObserver(notice).observe(root, { childList: true, subtree: true, attributeFilter: ["d"] })
  }
  const watchShadows = top => {
    if (top instanceof SVGElement) return
    for (const host of [top, ...top.querySelectorAll("div")]) if (host.shadowRoot) watch(host.shadowRoot)
  }
  watch(document.body)
  watchShadows(document.body)
  const pressed = () => Object.assign(clock, { pressed: performance.now(), painted: null })
  document.addEventListener("keydown", pressed, { capture: true, once: true })
  document.addEventListener("load", event => event.target.matches?.("img") && painted([event.target]), true)
}
