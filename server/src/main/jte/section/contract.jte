@import dev.weir.project.manifest.DataContract
@import dev.weir.project.manifest.Term
@import dev.weir.server.catalog.TableDetail
@import java.util.List
@param TableDetail detail
!{DataContract contract = detail.contract();}
@if(contract != null)
  <section class="card">
    <header>
      <div class="row"><h2>Contract ${contract.title()}</h2>@template.part.state(state = contract.retired() ? "retired" : detail.isContractPublished() ? "published" : "not published yet")</div>
      <span class="mono muted">${contract.location().file()}</span>
    </header>
    @if(contract.retired())
      <p class="body muted">This version ends the promises of the earlier ones.</p>
    @else
      <div class="scroll"><table>
        <thead><tr><th scope="col">Column</th><th scope="col">Type</th><th scope="col">Promises</th></tr></thead>
        <tbody>
        @for(DataContract.Field field : contract.fields())
          <tr>
            <th scope="row" class="wraps">${field.name()}</th>
            <td class="mono muted">${field.physicalType() == null ? field.type() : field.physicalType()}</td>
            <td class="wraps wide">
              @for(Term term : contract.terms())@if(term.columns().equals(List.of(field.name())))@template.section.term(term = term) @endif@endfor
              @if(field.endDate() != null)<span class="chip" data-tone="warn">deprecated, until ${field.endDate().toString()}</span>@endif
            </td>
          </tr>
        @endfor
        !{List<Term> others = contract.terms().stream().filter(term -> contract.fields().stream().noneMatch(field -> term.columns().equals(List.of(field.name())))).toList();}
        @if(!others.isEmpty())
          <tr><th scope="row" class="muted" colspan="2">The table as a whole</th><td class="wraps">@for(Term term : others)@template.section.term(term = term, namesColumns = true) @endfor</td></tr>
        @endif
        </tbody>
      </table></div>
    @endif
    @if(!contract.unchecked().isEmpty())<footer>It also states what Weir cannot check: ${String.join(", ", contract.unchecked())}.</footer>@endif
  </section>
@endif
@if(detail.constraints() != null)
  <section class="card">
    <header><h2>dbt contract</h2></header>
    <div class="body stack tight">
      <p>The model must have exactly the columns and the types that its properties file lists.</p>
      <p>@for(String constraint : detail.constraints())<span class="chip">${constraint}</span> @endfor</p>
    </div>
  </section>
@elseif(contract == null)
  <section class="card">@template.part.empty(title = "It has no contract", content = @`A file under contracts/ promises its readers columns, types and limits, and holds any run that would break them.`)</section>
@endif
