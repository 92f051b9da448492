// Hands Python's figure to Plotly, and reports clicks and lassos.

const FULL_SCREEN = {
  name: "Fullscreen",
  icon: { width: 16, height: 16, path: "M1 1h5v2H3v3H1zm14 0v5h-2V3h-3V1zM1 15v-5h2v3h3v2zm14 0h-5v-2h3v-3h2z" },
  click: plot => (document.fullscreenElement ? document.exitFullscreen() : plot.parentElement.requestFullscreen()),
}

function loadPlotly(src) {
  return (window.plotlyLoaded ??= new Promise((onload, fail) => {
    const onerror = () => fail(new Error("The charts could not be loaded."), delete window.plotlyLoaded)
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }))
  }))
}

const axesOf = layout => Object.keys(layout).filter(name => /^[xyz]axis/.test(name))
const frameOf = layout => JSON.stringify([layout, layout.scene ?? {}].map(part => axesOf(part).map(name => part[name])))

class Chart {
  constructor(place) {
    this.place = place
    this.watch = new ResizeObserver(([{ contentRect }]) => this.resize(contentRect))
    this.watch.observe(place)
    place.addEventListener("transitionend", event => event.target === place && this.draw())
  }

  async update(data, send) {
    const isNew = data.figure !== this.data?.figure
    Object.assign(this, { data, send })
    this.place.role = data.alt ? "figure" : null
    this.place.ariaLabel = data.alt
    if (!isNew) return
    this.place.classList.toggle("stretched", data.stretch)
    this.place.style.height = data.stretch ? "" : `${data.height}px`
    await loadPlotly(data.library)
    this.draw()
  }

  resize({ width, height }) {
    if (!this.place.isConnected) return this.close()
    this.size = width && height ? { width: Math.floor(width), height: Math.floor(height) } : null
    if (this.drawnSize !== JSON.stringify(this.size)) this.draw()
  }

  draw() {
    this.drawnSize = null
    if (!window.Plotly || !this.size) return
    this.drawnSize = JSON.stringify(this.size)
    const { data, layout } = JSON.parse(this.data.figure)
    const frame = frameOf(layout)
    // While the axes stay the same, so do the visitor's zoom, angle and tool. Other axes start afresh.
    for (const name of [...axesOf(layout), "modebar"]) layout[name] = { ...layout[name], uirevision: 1 }
    if (layout.scene) layout.scene.uirevision = 1
    const isFresh = frame !== this.frame
    if (isFresh) this.replacePlot(frame)
    const config = { ...this.data.config, modeBarButtonsToAdd: [FULL_SCREEN] }
    Plotly.react(this.plot, data, { ...layout, ...this.size, template: this.template() }, config)
    if (!isFresh) return
    this.plot.on("plotly_click", event => this.click(event))
    this.plot.on("plotly_selected", event => this.outline(event))
  }

  replacePlot(frame) {
    if (this.plot) Plotly.purge(this.plot)
    this.frame = frame
    this.plot = Object.assign(document.createElement("div"), { className: "chart-plot" })
    this.place.replaceChildren(this.plot)
  }

  template() {
    const style = getComputedStyle(this.place)
    return JSON.parse(this.data.look.replace(/"var\((.*?)\)"/g, (_, name) => JSON.stringify(style.getPropertyValue(name))))
  }

  click({ points }) {
    const point = points.flatMap(each => each.customdata ?? [])[0]
    if (this.data.clicks && point !== undefined) this.send({ point })
  }

  outline(event) {
    const { x, y } = event?.lassoPoints ?? event?.range ?? {}
    if (!x) return
    this.send({ outline: event.lassoPoints ?? { x: [x[0], x[1], x[1], x[0]], y: [y[0], y[0], y[1], y[1]] } })
    setTimeout(() => this.draw()) // without the selection
  }

  // A browser allows only a few 3D pictures at once.
  close() {
    this.watch.disconnect()
    if (this.plot) Plotly.purge(this.plot)
    delete this.place.chart
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  const place = parentElement.querySelector(".chart")
  place.chart ??= new Chart(place)
  place.chart.update(data, event => setTriggerValue("event", event))
}
