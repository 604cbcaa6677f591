select '{{ var('kit_label') }}' as label
