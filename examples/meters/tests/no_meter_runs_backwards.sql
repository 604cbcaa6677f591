select * from {{ ref('consumption') }} where m3 < 0
