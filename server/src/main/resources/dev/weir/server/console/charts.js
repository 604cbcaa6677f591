// Draws each canvas that has a `data-chart`, in the colours of the theme.
"use strict";

(() => {
  const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
  const shortened = (text) => (text.length > 22 ? "…" + text.slice(-21) : text);

  /** A canvas needs the colour that a variable has now. */
  function colour(variable) {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--${variable})`;
    const value = getComputedStyle(probe).color;
    probe.remove();
    return value;
  }

  function dataset(chart, series, index) {
    const own = colour(`series-${(index % 6) + 1}`);
    const marked = colour("series-2");
    const colours = chart.marked.length ? series.values.map((_, at) => (chart.marked.includes(at) ? marked : own)) : own;
    return {
      label: series.name,
      data: series.values,
      backgroundColor: colours,
      borderColor: own,
      borderWidth: chart.type === "line" ? 2 : 0,
      borderRadius: 2,
      maxBarThickness: chart.series.length > 1 ? 90 : 40,
      minBarLength: series.values.includes(0) ? 0 : 2,
      categoryPercentage: chart.type === "histogram" ? 1 : 0.7,
      pointRadius: series.values.length > 40 ? 0 : 2.5,
    };
  }

  function draw(canvas) {
    const chart = JSON.parse(canvas.dataset.chart);
    const ticks = { color: colour("muted"), font: { size: 11 } };
    const line = colour("line");
    new Chart(canvas, {
      type: chart.type === "line" ? "line" : "bar",
      data: { labels: chart.labels, datasets: chart.series.map((series, index) => dataset(chart, series, index)) },
      options: {
        animation: false,
        maintainAspectRatio: false,
        locale: "en",
        interaction: { mode: "index", intersect: false },
        plugins: {
          legend: { display: chart.series.length > 1, position: "bottom", labels: { ...ticks, boxWidth: 10, boxHeight: 10 } },
        },
        scales: {
          x: {
            grid: { display: false },
            border: { color: line },
            ticks: { ...ticks, maxRotation: 0, autoSkipPadding: 18, callback: (at) => shortened(chart.labels[at]) },
          },
          y: {
            grid: { color: line, tickLength: 0 },
            border: { display: false },
            ticks: { ...ticks, padding: 6, maxTicksLimit: 5, callback: (value) => compact.format(value) },
          },
        },
      },
    });
  }

  function drawAll() {
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    Object.values(Chart.instances).forEach((chart) => chart.destroy());
    document.querySelectorAll("canvas[data-chart]").forEach(draw);
  }

  document.addEventListener("click", (event) => {
    const type = event.target.dataset.chartType;
    if (type) {
      const canvas = event.target.closest(".card").querySelector("canvas");
      canvas.dataset.chart = JSON.stringify({ ...JSON.parse(canvas.dataset.chart), type });
      drawAll();
    }
  });
  document.addEventListener("weir:content", drawAll);
  document.addEventListener("weir:theme", drawAll);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawAll);
})();
