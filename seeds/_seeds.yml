seeds:
  - name: fictional_issues
    description: The issues and keywords of the built-in, fictional study.
    config:
      column_types: {issue: varchar, dimension: varchar, keyword: varchar}
  - name: fictional_outlets
    description: The outlets and camps of the built-in, fictional study.
    config:
      column_types: {outlet: varchar, camp: varchar}
  - name: fictional_dictionary
    description: The categories and keywords whose trends the built-in, fictional study follows.
    config:
      column_types: {category: varchar, keyword: varchar}
