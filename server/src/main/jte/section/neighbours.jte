@import dev.weir.server.catalog.TableEntry
@import dev.weir.server.console.view.Frame
@import java.util.List
@param Frame frame
@param String title
@param List<TableEntry> tables
@if(!tables.isEmpty())
  <section class="card padded stack tight">
    <h2>${title}</h2>
    <ul class="plain ${tables.size() > 15 ? "scroll tall" : ""}">@for(TableEntry table : tables)<li><a href="${frame.links().table(table.key())}">${table.name()}</a></li>@endfor</ul>
  </section>
@endif
