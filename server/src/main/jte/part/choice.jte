@import java.util.List
@param String name
@param String label
@param String none = null
@param List<String> options
@param String chosen
<select name="${name}" aria-label="${label}">
  @if(none != null)<option value="">${none}</option>@endif
  @for(String option : options)<option value="${option}" selected="${option.equals(chosen)}">${option}</option>@endfor
</select>
