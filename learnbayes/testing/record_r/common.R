# What these recorders share with porting/observe.R.

# The name of the function that code calls, or "" if it is no plain call.
called <- function(code) {
  if (!is.call(code)) return("")
  head <- code[[1]]
  if (is.call(head) && identical(head[[1]], quote(`::`))) head <- head[[3]]
  if (is.name(head) || is.character(head)) as.character(head) else ""
}

# Whatever graphics device a script opens, it gets one that shows and writes nothing.
null_device <- function(...) grDevices::pdf(NULL)
devices <- c("x11", "X11", "windows", "win.graph", "quartz", "pdf", "png", "jpeg", "tiff", "bmp", "svg", "postscript")
device_stand_ins <- sapply(devices, function(name) null_device)
