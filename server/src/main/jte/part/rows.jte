@import dev.weir.base.Rows
@import java.util.List
@param Rows rows
@param String label
@param String look = "inset"
<div class="scroll tall ${look}" tabindex="0" role="region" aria-label="${label}">
  <table class="data">
    <thead><tr>@for(String column : rows.columns())<th scope="col">${column}</th>@endfor</tr></thead>
    <tbody>
    @for(List<String> row : rows.values())
      <tr>@for(String value : row)@template.part.cell(value = value)@endfor</tr>
    @endfor
    </tbody>
  </table>
</div>
