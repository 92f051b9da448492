// A layer over a Plotly map, which itself reports nothing about filled shapes. Python has found the rectangles.

const isUnder = (leaf, node) => leaf >= node && leaf >> (Math.clz32(node) - Math.clz32(leaf)) === node

class Link {
  constructor(layer, host) {
    this.layer = layer
    this.tip = layer.querySelector(".tip")
    this.area = host.closest(".st-key-boundaries_map_area")
    this.area.addEventListener("pointermove", event => this.hover(event))
    this.area.addEventListener("pointerleave", () => this.hover(null))
    this.area.addEventListener("pointerdown", event => this.press(event), true)
    const pictures = host.closest(".st-key-boundaries_pictures")
    for (const type of ["pointermove", "pointerleave"]) pictures.addEventListener(type, event => this.preview(event))
    // The chart may come later than this layer, and is redrawn by a new figure or a zoom.
    new MutationObserver(() => this.refresh()).observe(this.area, { childList: true, subtree: true })
    new ResizeObserver(() => this.refresh()).observe(this.area)
  }

  update(data, send) {
    Object.assign(this, { data, send, previewed: null })
    this.draw()
  }

  refresh() {
    cancelAnimationFrame(this.pending)
    this.pending = requestAnimationFrame(() => this.draw())
  }

  adopt(plot) {
    Object.assign(this, { plot, point: null })
    this.hover(null)
    const pointAt = point => {
      this.point = point
      this.hover(this.pointer)
    }
    plot.on("plotly_hover", event => pointAt(event.points[0]))
    plot.on("plotly_unhover", () => pointAt(null))
    plot.on("plotly_afterplot", () => this.refresh())
  }

  // Where the axes are on the screen, and what they span. A 3D picture has none.
  frame() {
    const rect = this.area.querySelector(".nsewdrag")?.getBoundingClientRect()
    return rect && this.plot?.layout.xaxis ? { rect, x: this.plot.layout.xaxis.range, y: this.plot.layout.yaxis.range } : null
  }

  draw() {
    const plot = this.area.querySelector(".js-plotly-plot")
    if (plot?.on && plot !== this.plot) this.adopt(plot)
    const frame = this.frame()
    const svg = this.layer.querySelector("svg")
    svg.style.display = frame ? "" : "none"
    if (!frame) return
    const { rect } = frame
    const outer = this.layer.getBoundingClientRect()
    const place = { left: rect.left - outer.left, top: rect.top - outer.top, width: rect.width, height: rect.height }
    for (const [name, pixels] of Object.entries(place)) svg.style[name] = `${pixels}px`
    const { boxes, leaves, lit, shadow, selected } = this.data
    const shown = this.previewed ?? (lit.length ? selected : null)
    this.trace("veil", shown ? boxes.filter((_, i) => !isUnder(leaves[i], shown)) : [], frame)
    const numbers = this.plot.data.find(trace => trace.meta === "numbers")
    this.trace("numbers", numbers?.x.map((x, i) => [x, x, numbers.y[i], numbers.y[i]]) ?? [], frame)
    this.trace("lit", lit, frame)
    this.trace("shadow", shadow, frame)
    this.trace("hovered", this.boxesOf(this.hovered), frame)
  }

  trace(name, boxes, { rect, x, y }) {
    const across = value => ((value - x[0]) / (x[1] - x[0])) * rect.width
    const down = value => ((y[1] - value) / (y[1] - y[0])) * rect.height
    const outline = ([x0, x1, y0, y1]) => `M${across(x0)} ${down(y0)}H${across(x1)}V${down(y1)}H${across(x0)}Z`
    this.layer.querySelector(`.${name}`).setAttribute("d", boxes.map(outline).join(""))
  }

  boxesOf(leaf) {
    return this.data.boxes.filter((_, i) => this.data.leaves[i] === leaf)
  }

  leafAt(event) {
    const frame = this.frame()
    if (!frame) return this.point?.data.type === "mesh3d" ? this.point.customdata : undefined
    const { rect, x: [left, right], y: [bottom, top] } = frame
    const [across, down] = [(event.clientX - rect.left) / rect.width, (event.clientY - rect.top) / rect.height]
    if (Math.min(across, down) < 0 || Math.max(across, down) > 1) return undefined
    const [x, y] = [left + across * (right - left), top - down * (top - bottom)]
    return this.data.leaves[this.data.boxes.findIndex(([x0, x1, y0, y1]) => x0 <= x && x < x1 && y0 <= y && y < y1)]
  }

  hover(event) {
    this.pointer = event
    const leaf = event && !event.buttons ? this.leafAt(event) : undefined
    const row = event && !event.buttons && this.point?.hovertext
    if (leaf !== this.hovered) {
      this.hovered = leaf
      this.refresh()
    }
    this.tip.hidden = !leaf && !row
    if (this.tip.hidden) return
    this.tip.replaceChildren()
    const line = (className, textContent) => this.tip.appendChild(Object.assign(document.createElement("div"), { className, textContent }))
    if (leaf) {
      const [prediction, rule, , facts] = this.data.cards[leaf] ?? ["", ["Click for its rule"], 0, ""]
      line("title", prediction ? `Leaf ${leaf}: ${prediction}` : `Leaf ${leaf}`)
      for (const condition of rule) line("", condition)
      line("facts", facts)
    }
    // Python has escaped the user's words in it.
    if (row) line(leaf ? "row" : "", "").innerHTML = row
    this.placeTip(event)
  }

  placeTip(event) {
    const outer = this.layer.getBoundingClientRect()
    const beside = (at, size, room) => Math.max(0, at + 16 + size <= room ? at + 16 : at - 16 - size)
    this.tip.style.left = `${beside(event.clientX - outer.left, this.tip.offsetWidth, outer.width)}px`
    this.tip.style.top = `${beside(event.clientY - outer.top, this.tip.offsetHeight, outer.height)}px`
  }

  // Pointing at a node of the tree shows its region before any click.
  preview(event) {
    const number = Number(event.composedPath().find(part => part.dataset?.node)?.dataset.node)
    const node = this.data.leaves.some(leaf => isUnder(leaf, number)) ? number : null
    if (node === this.previewed) return
    this.previewed = node
    this.refresh()
  }

  // A drag belongs to Plotly, which zooms or turns.
  press(down) {
    const leaf = !down.button && !down.target.closest(".modebar") && this.leafAt(down)
    if (!leaf) return
    const release = up => Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) < 5 && this.select(leaf)
    window.addEventListener("pointerup", release, { once: true })
  }

  select(leaf) {
    const selected = leaf === this.data.selected ? null : leaf
    this.data = { ...this.data, selected, lit: this.boxesOf(selected), shadow: [] }
    this.draw()
    this.send({ node: selected })
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  const layer = parentElement.querySelector(".layer")
  layer.link ??= new Link(layer, parentElement.host)
  layer.link.update(data, event => setTriggerValue("event", event))
}
