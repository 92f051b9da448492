// Saves an SVG as a PNG. The browser paints it, since it has the fonts for whatever language the data is in.

const LONGEST_SIDE = 16000 // browsers refuse larger canvases

export default function ({ parentElement, data }) {
  parentElement.querySelector("button").onclick = async () => {
    const image = new Image()
    image.src = `data:image/svg+xml,${encodeURIComponent(data.svg)}`
    await image.decode()
    const scale = Math.min(3, LONGEST_SIDE / Math.max(image.width, image.height))
    const canvas = new OffscreenCanvas(image.width * scale, image.height * scale)
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height)
    const link = Object.assign(document.createElement("a"), { download: data.name })
    link.href = URL.createObjectURL(await canvas.convertToBlob())
    link.click()
    setTimeout(() => URL.revokeObjectURL(link.href), 60000)
  }
}
