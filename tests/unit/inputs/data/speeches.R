# Writes the R files beside it.
speeches <- data.frame(
  date = as.Date(c("2020-04-23", NA)),
  time = as.POSIXct(c("2020-04-23 00:30", NA), tz = "Europe/Vienna"),
  outlet = factor(c("Grüne", NA)),
  text = c("Größe zählt", NA)
)
speeches$code <- haven::labelled(c(1, 9), c(SPÖ = 1, FPÖ = 2))
saveRDS(speeches, "speeches.rds")
years <- 2019:2020
save(years, speeches, file = "speeches.RData", compress = "xz")
corpus <- structure(speeches$text, class = c("corpus", "character"), docvars = speeches[c(1, 3)])
saveRDS(corpus, "corpus.rds")
