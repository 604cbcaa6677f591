@import dev.weir.base.NodeResult
@import dev.weir.base.NodeStatus
@import dev.weir.cli.view.Words
@import dev.weir.server.catalog.TableEntry
@import dev.weir.server.console.view.Frame
@import dev.weir.server.console.view.RunView
@import dev.weir.server.console.view.Show
@param Frame frame
@param RunView view
@if(!view.nodes().isEmpty())
  !{long slowest = Math.max(1, view.slowest());}
  <section class="card">
    <header><h2>Steps</h2></header>
    <div id="steps" class="scroll tall" tabindex="0" role="region" aria-label="Steps"><table>
      <thead><tr><th scope="col">Step</th><th scope="col">Kind</th><th scope="col">Status</th><th scope="col" class="number">Rows in</th><th scope="col" class="number">Rows</th><th scope="col" class="number">Written</th><th scope="col" class="number">Took</th><td></td></tr></thead>
      <tbody>
      @for(NodeResult node : view.steps())
        !{TableEntry table = view.catalog().findNode(node.id()).orElse(null);}
        <tr>
          <th scope="row" class="wraps">
            @if(table == null)${node.name()}@else<a href="${frame.links().table(table.key())}">${node.name()}</a>@endif
            @if(node.message() != null)<span class="muted small light">· ${node.message()}</span>@endif
          </th>
          <td class="muted nowrap">${Show.word(node.kind())}</td>
          <td>@template.part.state(state = RunView.state(node))</td>
          <td class="number">${Show.number(node.rowsIn())}</td>
          <td class="number">${node.isTest() ? (node.rows() == null || node.rows() == 0 ? Show.NOTHING : Show.number(node.rows()) + " failing") : Show.number(node.rows())}</td>
          <td class="number">${Show.bytes(node.bytes() == null ? 0 : node.bytes().written())}</td>
          <td class="number">${node.status() == NodeStatus.SKIPPED ? Show.NOTHING : Words.duration(node.milliseconds())}</td>
          <td class="bar">@if(node.milliseconds() > 0)<meter value="${node.milliseconds()}" max="${slowest}" aria-hidden="true"></meter>@endif</td>
        </tr>
      @endfor
      </tbody>
    </table></div>
    @if(view.nodes().size() > view.limit())<footer><a href="?all">Show all ${Show.count(view.nodes().size(), "step")}</a></footer>@endif
  </section>
@endif
