// Returns the page's luminance, and the article's text with the least contrast as WCAG defines it.
// Listings and SVG pictures, which have colours of their own, are left out.
const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

// Of these colours, painted one over the other on white.
function luminance(colours) {
  for (const colour of ["white", ...colours]) {
    pixel.fillStyle = colour;
    pixel.fillRect(0, 0, 1, 1);
  }
  const linear = (v) => (v <= 10 ? v / 255 / 12.92 : ((v / 255 + 0.055) / 1.055) ** 2.4);
  const [red, green, blue] = [...pixel.getImageData(0, 0, 1, 1).data].map(linear);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

// A rank's colour is a gradient, of which the first stripe is taken.
function behind(element) {
  if (!element) return [];
  const { backgroundColor, backgroundImage } = getComputedStyle(element);
  const stripe = element.dataset.ranks && backgroundImage.match(/rgb\(.*?\)/)[0];
  return [...behind(element.parentElement), stripe || backgroundColor];
}

const hasText = (element) => [...element.childNodes].some((node) => node.data?.trim());
let least = { contrast: Infinity };
for (const element of document.querySelectorAll("article :not(svg *, pre *, option)")) {
  if (!hasText(element) || !element.checkVisibility({ visibilityProperty: true })) continue;
  const back = behind(element);
  const both = [luminance(back), luminance([...back, getComputedStyle(element).color])];
  const contrast = (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
  if (contrast < least.contrast) least = { contrast, text: element.outerHTML.slice(0, 200) };
}
return { ...least, paper: luminance(behind(document.querySelector("article"))) };
