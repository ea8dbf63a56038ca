select * from shown_settings
order by key
