const play = (name, film) => {
  const [width, height, textWidth, legendWidth] = film.size;
  const [backLabel, nextLabel, sliderLabel] = film.labels;
  const { columns, pitch, transform, sprites } = film.grid;
  const last = film.frames.length - 1;
  const [outerWidth, outerHeight] = [Math.max(width, textWidth) + 20, height + 72];

  const tiles = (board) => {
    let cell = 0;
    return film.boards[board].replace(/\d+|./g, (item) => {
      const place = `${(cell % columns) * pitch} ${Math.floor(cell / columns) * pitch}`;
      cell += item in sprites ? 1 : Number(item);
      return item in sprites ? `<g transform="translate(${place})">${sprites[item]}</g>` : "";
    });
  };

  // The same game may be on the page twice. Each copy's script takes those that are not yet playing.
  for (const root of document.querySelectorAll(`.${name}:not([data-move])`)) {
    const look = "font:inherit;color:inherit;background:none;border:1px solid;border-radius:6px;padding:3px 10px";
    root.style.cssText = `width:${outerWidth}px;max-width:100%;font:14px sans-serif;outline:none`;
    root.innerHTML = `<svg viewBox="0 0 ${outerWidth} ${outerHeight}" role="img" ${film.font}
        style="display:block;width:100%"><rect width="100%" height="100%" rx="10" fill="${film.paper}"/>
        <text x="50%" y="28" font-size="16" fill="#3b3630"></text>
        <g transform="translate(${(outerWidth - width) / 2} 36)">${film.background}<g class="frame"></g></g>
        <g transform="translate(${(outerWidth - legendWidth) / 2} ${height + 50})">${film.legend}</g></svg>
      <div style="display:flex;gap:8px;align-items:center;margin-top:8px">
        <button style="${look};cursor:pointer">${backLabel}</button>
        <input type="range" min="0" max="${last}" aria-label="${sliderLabel}" style="flex:1;min-width:0">
        <button style="${look};cursor:pointer">${nextLabel}</button>
        <output style="white-space:nowrap;font-variant-numeric:tabular-nums"></output></div>`;
    const [back, next] = root.querySelectorAll("button");
    const slider = root.querySelector("input");
    const show = (wanted) => {
      const move = Math.max(0, Math.min(last, wanted));
      const [caption, drawing, board] = film.frames[move];
      root.querySelector(".frame").innerHTML = `<g transform="${transform}">${tiles(board)}</g>${drawing}`;
      root.querySelector("svg").setAttribute("aria-label", caption);
      root.querySelector("output").textContent = `${move < last ? move : last + film.skipped} / ${last + film.skipped}`;
      root.dataset.move = slider.value = move;
      back.style.opacity = move > 0 ? 1 : 0.35;
      next.style.opacity = move < last ? 1 : 0.35;
    };
    const step = (by) => show(Number(root.dataset.move) + by);
    root.querySelector("text").textContent = film.title;
    back.onclick = () => step(-1);
    next.onclick = () => step(1);
    slider.oninput = () => show(Number(slider.value));
    root.tabIndex = -1; // A click on the picture gives it the arrow keys.
    root.onkeydown = (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (by) {
        event.preventDefault();
        event.stopPropagation();
        step(by);
      }
    };
    show(film.opening);
  }
};
