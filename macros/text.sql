{# What two spellings of one outlet or camp have in common. #}
{% macro name_key(name) -%}
    trim(regexp_replace(lower(nfc_normalize(replace({{ name }}, chr(173), ''))), '[\s\pZ]+', ' ', 'g'))
{%- endmacro %}
