// Pan, zoom, clicks and keys for a tree that Python has drawn.

const MARGIN = 10
const LARGEST_FIT = 1.5
const READABLE = 0.7
const TOOLS_HEIGHT = 26

// Views outlive their components, which Streamlit rebuilds on a change of page.
const views = (window.treeViews ??= new Map())

class Diagram {
  constructor(root) {
    this.frame = root.querySelector(".frame")
    this.canvas = root.querySelector(".canvas")
    this.cursor = 1
    this.canvas.addEventListener("pointerdown", event => this.press(event))
    this.canvas.addEventListener("wheel", event => this.wheel(event), { passive: false })
    this.canvas.addEventListener("keydown", event => this.key(event))
    for (const button of root.querySelectorAll("button")) button.onclick = () => this.command(button.dataset.do)
    new ResizeObserver(() => this.scene && this.place()).observe(this.canvas)
  }

  update(data, send) {
    const isNewSelection = data.selected !== this.data?.selected
    if (views.get(data.name)?.subject !== data.subject) {
      // x is measured from the middle of the canvas. In "auto" and "fit" modes the view follows the tree.
      views.set(data.name, { subject: data.subject, mode: "auto", x: 0, y: 0, scale: 1 })
    }
    this.view = views.get(data.name)
    this.frame.style.height = data.height
    this.frame.classList.toggle("small", data.small)
    this.frame.classList.toggle("selectable", data.selectable)
    if (data.svg !== this.data?.svg) this.draw(data.svg)
    this.data = data
    this.send = send
    if (isNewSelection && data.selected) this.cursor = data.selected
    while (!this.node(this.cursor)) this.cursor >>= 1
    this.light(data.selected)
    this.place()
    if (isNewSelection && this.node(data.selected)) this.bringIntoView(data.selected)
  }

  draw(svg) {
    const before = this.node(this.cursor) && this.position(this.cursor)
    this.canvas.innerHTML = svg
    this.canvas.firstChild.removeAttribute("viewBox")
    this.canvas.firstChild.firstChild.remove() // the background
    this.scene = this.canvas.querySelector(".scene")
    this.frame.querySelector("[data-do=unfold]").disabled = !this.scene.querySelector(".folded")
    this.frame.querySelector("[data-do=fold]").disabled = !this.node(2)
    // The node last touched stays where it is, while the others make room around it.
    if (before && this.node(this.cursor)) {
      const after = this.position(this.cursor)
      this.view.x += (before.x - after.x) * this.view.scale
      this.view.y += (before.y - after.y) * this.view.scale
    }
  }

  node(number) {
    return this.scene?.querySelector(`[data-node="${number}"]`)
  }

  position(number) {
    const [x, y] = this.node(number).dataset.at.split(" ").map(Number)
    return { x, y }
  }

  light(selected) {
    for (const part of this.scene.querySelectorAll(".lit, .cursor")) part.classList.remove("lit", "selected", "cursor")
    this.scene.classList.toggle("has-selection", selected > 1 && Boolean(this.node(selected)))
    this.node(this.cursor).classList.add("cursor")
    this.node(selected)?.classList.add("selected")
    for (let number = selected; number; number >>= 1) {
      this.node(number)?.classList.add("lit")
      this.scene.querySelector(`[data-into="${number}"]`)?.classList.add("lit")
    }
  }

  fitted() {
    const [left, width, height] = this.scene.dataset.bounds.split(" ").map(Number)
    const top = this.top
    const room = { width: this.canvas.clientWidth - 2 * MARGIN, height: this.bottom - top }
    const scale = Math.max(0.002, Math.min(LARGEST_FIT, room.width / width, room.height / height))
    return { scale, x: -(left + width / 2) * scale, y: top + (room.height - height * scale) / 2 }
  }

  place() {
    const view = this.view
    this.placeLegend()
    if (view.mode !== "manual") {
      Object.assign(view, this.fitted())
      if (view.mode === "auto" && view.scale < READABLE && this.canvas.clientWidth) this.closeIn()
    }
    const x = view.x + this.canvas.clientWidth / 2
    this.scene.setAttribute("transform", `translate(${x} ${view.y}) scale(${view.scale})`)
  }

  // In a narrow frame the buttons make way for the legend, which shrinks if it must. The tree gets what is left.
  placeLegend() {
    const legend = this.canvas.querySelector(".legend")
    const width = Number(legend.dataset.width)
    const scale = Math.min(this.data.typeScale, this.canvas.clientWidth / width)
    const spare = this.canvas.clientWidth - width * scale - this.frame.querySelector(".tools").offsetWidth
    const isCrowded = this.frame.classList.toggle("crowded", spare < 0 && !this.data.small)
    legend.setAttribute("transform", `scale(${scale}) translate(12 7)`)
    this.top = Math.max(Number(legend.dataset.height) * scale + 2, TOOLS_HEIGHT + MARGIN)
    this.bottom = this.canvas.clientHeight - MARGIN - TOOLS_HEIGHT * isCrowded
  }

  // The whole would be too small to read, so show the part around the cursor and leave no empty margin.
  closeIn() {
    const [left, width, height] = this.scene.dataset.bounds.split(" ").map(Number)
    const at = this.position(this.cursor)
    const half = this.canvas.clientWidth / 2 - MARGIN
    const { top, bottom } = this
    const scale = Math.max(0.75, Math.min(0.9, (bottom - top) / height))
    const within = (value, low, high) => (low > high ? (low + high) / 2 : Math.min(high, Math.max(low, value)))
    const x = within(-at.x * scale, half - (left + width) * scale, -half - left * scale)
    const y = within(bottom / 2 - at.y * scale, bottom - height * scale, top)
    Object.assign(this.view, { scale, x, y })
  }

  pan(dx, dy) {
    Object.assign(this.view, { mode: "manual", x: this.view.x + dx, y: this.view.y + dy })
    this.place()
  }

  // About a point measured, like the view, from the top middle of the canvas.
  zoom(factor, x = 0, y = this.canvas.clientHeight / 2) {
    const view = this.view
    const scale = Math.min(4, Math.max(this.fitted().scale / 2, view.scale * factor))
    const growth = scale / view.scale
    view.scale = scale
    this.pan((view.x - x) * (growth - 1), (view.y - y) * (growth - 1))
  }

  bringIntoView(number) {
    if (this.view.mode !== "manual") return // the other modes follow the cursor by themselves
    const node = this.node(number).getBoundingClientRect()
    const canvas = this.canvas.getBoundingClientRect()
    const dx = Math.max(0, canvas.left - node.left) - Math.max(0, node.right - canvas.right)
    const dy = Math.max(0, canvas.top - node.top) - Math.max(0, node.bottom - canvas.bottom)
    if (canvas.width && (dx || dy)) this.pan(dx + 40 * Math.sign(dx), dy + 40 * Math.sign(dy))
  }

  command(name) {
    if (name === "in" || name === "out") return this.zoom(name === "in" ? 1.25 : 0.8)
    if (name === "fit") this.view.mode = "fit"
    else this.send({ action: name })
    this.place()
  }

  select(number) {
    if (!this.data.selectable) return
    this.light(number)
    this.send({ action: "select", node: number })
  }

  toggle(number) {
    if (this.node(number).querySelector(".fold")) this.send({ action: "toggle", node: number })
  }

  press(down) {
    if (down.button) return
    let last = down
    let dragged = false
    const gesture = new AbortController()
    const listen = (type, handler) => window.addEventListener(type, handler, { signal: gesture.signal })
    const target = down.target
    listen("pointermove", move => {
      dragged ||= Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY) > 4
      if (!dragged) return
      this.canvas.classList.add("dragging")
      this.pan(move.clientX - last.clientX, move.clientY - last.clientY)
      last = move
    })
    listen("pointercancel", () => gesture.abort())
    listen("pointerup", () => {
      gesture.abort()
      this.canvas.classList.remove("dragging")
      if (!dragged) this.click(target)
    })
  }

  click(target) {
    const number = Number(target.closest(".node")?.dataset.node)
    if (!this.node(number)) return
    this.cursor = number
    if (target.closest(".fold")) this.toggle(number)
    else this.select(number)
  }

  wheel(event) {
    // The wheel scrolls the page when there is nothing left to zoom out to, and goes on doing so until it rests.
    const canvas = this.canvas.getBoundingClientRect()
    const seesAll = this.view.mode !== "manual" || this.view.scale <= this.fitted().scale
    const scrolls = (event.deltaY > 0 ? seesAll : canvas.top < 0) || event.timeStamp - this.scrolledAt < 400
    if (scrolls && !event.ctrlKey) {
      this.scrolledAt = event.timeStamp
      return
    }
    event.preventDefault()
    const factor = Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) * 0.006)
    this.zoom(factor, event.clientX - canvas.left - canvas.width / 2, event.clientY - canvas.top)
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const arrow = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key]
    const command = { "+": "in", "=": "in", "-": "out", 0: "fit" }[event.key]
    if (arrow && event.shiftKey) this.pan(-60 * arrow[0], -60 * arrow[1])
    else if (arrow) this.moveCursor(...arrow)
    else if (command) this.command(command)
    else if (event.key === "Enter") this.select(this.cursor)
    else if (event.key === "Escape") this.select(null)
    else if (event.key === " ") this.toggle(this.cursor)
    else return
    event.preventDefault()
  }

  moveCursor(across, down) {
    // Nodes are drawn row by row, so a node's neighbours in the drawing are its neighbours in its row.
    const here = this.node(this.cursor)
    const beside = across > 0 ? here.nextElementSibling : here.previousElementSibling
    const next = down > 0 ? this.cursor * 2 : down < 0 ? this.cursor >> 1 : Number(beside?.dataset.node)
    if (!this.node(next) || (across && Math.clz32(next) !== Math.clz32(this.cursor))) return
    this.cursor = next
    this.light(this.data.selected)
    this.place()
    this.bringIntoView(next)
    this.frame.querySelector(".spoken").textContent = this.node(next).querySelector("title").textContent
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  const frame = parentElement.querySelector(".frame")
  frame.diagram ??= new Diagram(parentElement)
  frame.diagram.update(data, event => setTriggerValue("event", event))
}
