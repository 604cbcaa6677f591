@import dev.weir.ops.cube.Pivot
@import dev.weir.server.console.view.Show
@import java.util.List
@param Pivot.Line line
@param int measures
@for(int group = 0; group <= line.cells().size(); group++)
  !{List<String> values = group < line.cells().size() ? line.cells().get(group) : line.total();}
  @for(int index = 0; index < measures; index++)
    !{String value = values.isEmpty() ? null : values.get(index);}
    <td class="number ${index == 0 ? "first" : ""} ${value == null ? "zero" : ""}" title="${value == null ? null : Show.cut(value)}">${value == null ? Show.NOTHING : Show.cut(Show.figure(value))}</td>
  @endfor
@endfor
