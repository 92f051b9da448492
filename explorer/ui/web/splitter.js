// Dragging a threshold and moving levels between sides. Python has worked out every figure shown.

const KEY_PAUSE = 300 // ms without a key press before Python is told
const PATIENCE = 2000 // ms for which an answer to an earlier gesture is ignored

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other)

function stripes(colours, shares) {
  let end = 0
  const stops = shares.map((share, lane) => `${colours[lane]} ${100 * end}% ${100 * (end += share)}%`)
  return end ? `linear-gradient(90deg, ${stops})` : "none"
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value)
}

class Splitter {
  constructor(frame) {
    this.frame = frame
  }

  part(selector) {
    return this.frame.querySelector(selector)
  }

  update(data, send) {
    this.send = send
    this.latest = data
    this.frame.style.height = data.height
    // An answer to an earlier gesture must not undo a later one.
    const isBehind = this.isBusy || (this.awaited && this.awaited !== JSON.stringify(data.chosen))
    if (!isBehind || this.isNew(data)) this.accept()
  }

  isNew(data) {
    return data.svg !== this.data?.svg || !same(data.blocks, this.data?.blocks)
  }

  accept() {
    clearTimeout(this.timer)
    const isNew = this.isNew(this.latest)
    this.isBusy = false
    this.awaited = null
    this.data = this.latest
    this.draw(isNew)
  }

  choose(chosen) {
    this.isBusy = false
    if (!this.awaited && same(chosen, this.latest.chosen)) return
    this.awaited = JSON.stringify(chosen)
    this.send({ chosen })
    clearTimeout(this.timer)
    const asked = this.latest
    this.timer = setTimeout(() => {
      this.awaited = null
      if (!this.isBusy && this.latest !== asked) this.accept()
    }, PATIENCE)
  }

  showCards(cards) {
    this.frame.querySelectorAll(".card").forEach((card, side) => {
      const [title, facts, mix] = card.children
      title.textContent = title.title = cards.titles[side]
      facts.textContent = cards.facts[side]
      mix.hidden = !this.data.colours.length
      mix.style.background = stripes(this.data.colours, cards.shares[side])
    })
    for (const name of ["working", "cost", "gain", "verdict"]) this.part(`.sum .${name}`).textContent = cards[name]
  }
}

class ThresholdDrag extends Splitter {
  constructor(frame) {
    super(frame)
    const picture = (this.picture = this.part(".picture"))
    picture.hidden = false
    picture.onpointerdown = event => {
      if (event.button) return
      picture.setPointerCapture(event.pointerId)
      clearTimeout(this.pause)
      this.isBusy = true
      this.follow(event)
    }
    picture.onpointermove = event => picture.hasPointerCapture(event.pointerId) && this.follow(event)
    picture.onlostpointercapture = () => this.release()
    picture.onkeydown = event => this.key(event)
  }

  draw(isNew) {
    if (isNew) this.picture.innerHTML = this.data.svg
    // A sum that wrapped at only some thresholds would make the picture jump under the pointer.
    const letter = parseFloat(getComputedStyle(this.frame).fontSize)
    const longest = Math.max(...this.data.stops.map(stop => stop.working.length))
    this.part(".sum").classList.toggle("long", 0.46 * letter * (longest + 64) > this.frame.clientWidth)
    this.show(this.data.place)
  }

  follow(event) {
    const toPicture = this.picture.firstChild.getScreenCTM().inverse()
    const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture)
    // The best threshold pulls a little, so that it can be hit among close neighbours.
    const distances = this.data.stops.map(stop => Math.abs(stop.x - x) - (stop.value === this.data.best))
    this.show(distances.indexOf(Math.min(...distances)))
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return
    const { stops, best } = this.data
    const step = event.shiftKey ? 10 : 1
    const moves = { ArrowLeft: -step, ArrowDown: -step, ArrowRight: step, ArrowUp: step, PageDown: -10, PageUp: 10 }
    const jumps = { Home: 0, End: stops.length - 1, Enter: stops.findIndex(stop => stop.value === best) }
    const place = jumps[event.key] ?? this.place + moves[event.key]
    if (Number.isNaN(place)) return
    event.preventDefault()
    this.isBusy = true
    this.show(Math.max(0, Math.min(place, stops.length - 1)))
    clearTimeout(this.pause)
    this.pause = setTimeout(() => this.release(), KEY_PAUSE)
  }

  release() {
    this.choose(this.data.stops[this.place].value)
  }

  show(place) {
    const stop = this.data.stops[(this.place = place)]
    const shade = this.part(".shade")
    this.showCards(stop)
    this.part(".cursor").setAttribute("transform", `translate(${stop.x} 0)`)
    this.part(".cursor circle").setAttribute("cy", stop.y)
    shade.setAttribute("width", stop.x - shade.getAttribute("x"))
    this.picture.querySelectorAll(".count text").forEach((text, i) => (text.textContent = stop.counts[i]))
    this.picture.querySelectorAll(".mean").forEach((line, side) => {
      const y = stop.means[side] ?? -10
      setAttributes(line, { x1: line.dataset.edge, x2: stop.x, y1: y, y2: y })
    })
    setAttributes(this.picture, {
      "aria-valuemax": this.data.stops.length - 1,
      "aria-valuenow": place,
      "aria-valuetext": `${stop.titles[0]}, cost ${stop.cost}, ${stop.verdict}`,
    })
  }
}

class LevelMover extends Splitter {
  constructor(frame) {
    super(frame)
    this.part(".lineup").hidden = false
    this.list = this.part(".blocks")
    this.list.onkeydown = event => this.key(event)
    this.part(".sum").ariaLive = "polite"
  }

  draw(isNew) {
    const { blocks, legend, colours, chosen, cards } = this.data
    if (isNew) {
      this.part(".costs").hidden = !blocks[0].cut
      this.list.replaceChildren(...blocks.map((block, place) => this.row(block, place)))
      this.part(".legend").replaceChildren(...legend.map((label, lane) => this.legendEntry(label, colours[lane])))
    }
    this.showCards(cards)
    this.show(chosen)
    if (isNew) this.list.scrollTop = (this.part(".last-of-side")?.offsetTop ?? 0) - this.list.clientHeight / 2
  }

  legendEntry(label, colour) {
    const entry = Object.assign(document.createElement("span"), { textContent: label, title: label })
    if (colour) entry.style.setProperty("--colour", colour)
    return entry
  }

  row(block, place) {
    const row = this.part("template").content.firstElementChild.cloneNode(true)
    const [level, mix, cut] = [".level", ".mix", ".cut"].map(part => row.querySelector(part))
    level.firstChild.textContent = level.title = level.ariaLabel = block.label
    level.onclick = () => this.move(place, !this.chosen.includes(place))
    level.tabIndex = place ? -1 : 0
    row.querySelector(".rows").textContent = block.rows
    row.querySelector(".mean").textContent = block.mean ?? ""
    mix.title = block.mix ?? ""
    mix.style.background = block.colour ?? stripes(this.data.colours, block.shares)
    if (block.mean) mix.style.width = `calc((100% - 56px) * ${block.length})`
    cut.hidden = !block.cut
    if (block.cut) {
      const { cost, allowed, best } = block.cut
      cut.className += (best ? " best" : "") + (allowed ? "" : " barred")
      cut.title = cut.ariaLabel = `Cut after ${block.label}: ${best ? "best" : "cost"} ${cost}${allowed ? "" : ", but a side is too small"}`
      cut.tabIndex = level.tabIndex
      cut.querySelector("i").style.left = `${100 * block.cut.place}%`
      cut.querySelector(".figure").textContent = (best ? "best " : "") + cost
      cut.onclick = () => this.pick([...Array(place + 1).keys()])
    }
    return row
  }

  key(event) {
    const row = event.target.closest(".row")
    if (!row) return
    const isLevel = event.target.matches(".level")
    const next = { ArrowUp: row.previousSibling, ArrowDown: row.nextSibling }[event.key]
    if (next !== undefined) next?.querySelector(isLevel ? ".level" : ".cut").focus()
    else if (isLevel && ["ArrowLeft", "ArrowRight"].includes(event.key))
      this.move([...this.list.children].indexOf(row), event.key === "ArrowLeft")
    else return
    event.preventDefault()
  }

  move(place, toFirst) {
    const others = this.chosen.filter(other => other !== place)
    this.pick(toFirst ? [...others, place].sort((a, b) => a - b) : others)
  }

  pick(chosen) {
    this.show(chosen)
    this.choose(chosen)
  }

  show(chosen) {
    this.chosen = chosen
    const isCut = chosen.at(-1) === chosen.length - 1
    for (const [place, row] of [...this.list.children].entries()) {
      row.querySelector(".level").ariaPressed = chosen.includes(place)
      row.classList.toggle("last-of-side", isCut && place === chosen.length - 1)
    }
  }
}

export default function ({ parentElement, data, setTriggerValue }) {
  const frame = parentElement.querySelector(".frame")
  frame.splitter ??= data.svg ? new ThresholdDrag(frame) : new LevelMover(frame)
  frame.splitter.update(data, event => setTriggerValue("event", event))
}
