version: 2

sources:
  - name: raw
    tables:
      - name: claims
        description: Claim lines of rendering practitioners, with tokens for patients.
        config: {freshness: {warn_after: {count: 8, period: day}}}
      - name: physicians
        description: Each version of each physician.
        config: {freshness: {warn_after: {count: 35, period: day}}}
      - name: affiliations
        description: The account at which a physician works, over time.
        config: {freshness: {warn_after: {count: 35, period: day}}}
      - name: account_targets
        description: Each account's territory and tier, over time.
        config: {freshness: {warn_after: {count: 100, period: day}}}
      - name: icd_mappings
        description: The market of an ICD-10 code, over time.
        config: {freshness: {warn_after: {count: 370, period: day}}}
      - name: ex_factory
        description: Shipments to distributors.
        config: {freshness: {warn_after: {count: 8, period: day}}}
      - name: edi_852
        description: Distributors' stock.
        config: {freshness: {warn_after: {count: 8, period: day}}}
      - name: edi_867
        description: Distributors' deliveries to accounts.
        config: {freshness: {warn_after: {count: 8, period: day}}}
      - name: competitor_sales
        description: An audit of competitors' sales to accounts.
        config: {freshness: {warn_after: {count: 8, period: day}}}
      - name: plans
        description: The budget and the latest estimate, phased by week.
        config: {freshness: {warn_after: {count: 100, period: day}}}
