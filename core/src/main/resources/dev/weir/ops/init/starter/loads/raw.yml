loads:
  # Fills source('raw', 'orders'). Each file is loaded once; put new ones beside the first.
  - name: raw.orders
    from: {files: landing/orders}
    columns: {amount: "decimal(10,2)"}
    # A later row with the same key takes the place of the earlier one.
    mode: upsert
    key: [order_id]
    event_time: ordered_on
