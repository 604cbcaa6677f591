@import dev.weir.server.catalog.TableDetail
@param TableDetail detail
@if(detail.sql() != null)
  <section class="card"><header><h2>As written</h2><span class="mono muted">${detail.file()}</span></header><pre class="code" tabindex="0">${detail.sql().strip()}</pre></section>
@endif
@if(detail.builtSql() != null)
  <section class="card"><header><h2>As last built</h2></header><pre class="code" tabindex="0">${detail.builtSql().strip()}</pre></section>
@endif
