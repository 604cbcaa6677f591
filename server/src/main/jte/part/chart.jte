@import dev.weir.server.console.view.Chart
@param Chart chart
@param String size = ""
<div class="chart ${size}"><canvas role="img" aria-label="${chart.title()}" data-chart="${chart.json()}"></canvas></div>
