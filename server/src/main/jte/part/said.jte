@param String text
<%-- Weir's messages put commands between backticks. --%>
!{String[] pieces = text.split("`", -1);}@if(pieces.length % 2 == 0)${text}@else@for(int index = 0; index < pieces.length; index++)@if(index % 2 == 1)<code>${pieces[index]}</code>@else${pieces[index]}@endif@endfor@endif