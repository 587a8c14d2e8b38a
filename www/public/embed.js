// The page for iframes: `embed.html?options=JSON#LINK` is one figure that fills the frame.

import "./wavebreak.js";

function updateFigure() {
  const options = new URLSearchParams(location.search).get("options") ?? "";
  Object.assign(document.querySelector("div").dataset, { options, wavebreak: location.hash });
}

addEventListener("hashchange", updateFigure);
updateFigure();
