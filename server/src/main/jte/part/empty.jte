@import gg.jte.Content
@param String title
@param Content content
<div class="empty">
  <p class="empty-title">${title}</p>
  <p>${content}</p>
</div>
