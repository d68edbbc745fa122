# read.csv and read.table. A record does not hold the class of a column, so that is recorded apart.

read.csv <- function(...) utils::read.csv(...)
read.table <- function(...) utils::read.table(...)
class_of <- function(x) if (is.integer(x) && anyNA(x)) "numeric" else class(x) # NumPy has no integer NA
layout_of <- function(d) list(
  rows = rownames(d), columns = names(d), classes = unname(sapply(d, class_of)),
  missing = unname(colSums(is.na(d))), values = lapply(d, function(x) as.vector(x[!is.na(x)]))
)
record <- function(call) eval.parent(substitute(case(layout_of(made(call)))))

reference <- function() {
  record(read.csv(text = "dose,y\nNone,1\nnull,2.5\nN/A,1e3\nnan,-Inf"))
  record(read.csv(text = 'a b,2nd,,x,x,a.b,if,_u,.5,rate (%), z \n1,2,3,4,5,6,7,8,9,10,11'))
  record(read.csv(text = "a b,2nd\n1,2", check.names = FALSE))
  record(read.csv(text = '"","y"\n"1",4\n"2",5'))
  record(read.csv(text = 'y,n\nOhio,3,10\nIowa,5,12'))
  record(read.csv(text = 'y,n\nOhio,3,10\nOhio,5,12', row.names = NULL))
  record(read.csv(text = 'y,state\n3,Ohio\n5,Iowa', row.names = 2))
  record(read.csv(text = 'year,y\n1990,3\n1991,5', row.names = "year"))
  record(read.csv(text = 'y\n3\n5', row.names = c("a", "b")))
  record(read.csv(text = 'id,big,ok,q\n2020_01,3000000000,T,"1"\n2020_02,007,FALSE,"2"'))
  record(read.csv(text = 'y;note\n1,5;"a; ""b"""\n2;c', sep = ";", dec = ","))
  record(read.csv(text = "g, y\n a , 1\nb,2", strip.white = TRUE))
  record(read.csv(text = "title\ny,n\n1,2\n\n3,4\n5,6", skip = 1, nrows = 2))
  record(read.csv(text = "1,2\n3,4", header = FALSE))
  record(read.csv(text = "a,b,c,d\n01,1,2,x\n02,3,4,y", colClasses = c("character", "numeric", "NULL", "factor")))
  record(read.csv(text = "a,b\n01,1\n02,3", colClasses = c(a = "character")))
  record(read.csv(text = "g,y,ok\n,1,T\nNA,,\nb,NA,F\nc,2"))
  record(read.csv(text = "g,y\nNA,-99\n.,3", na.strings = c(".", "-99")))
  record(read.csv(text = "g,y\nb,1\na,2", stringsAsFactors = TRUE))
  record(read.table(text = "1 a\n2\t  b"))
  record(read.table(text = "\n  y n # counts\n  # none\n  1 2\n  3 4\n  ", header = TRUE))
  record(read.table(text = '"y" "g"\n"1" 3 "New York"\n"2" 5 "O\'Hare"'))
  record(read.table(text = "y n\nOhio 3 10\nIowa 5 12"))
  record(read.table(text = "1 2\n3 4", col.names = c("y", "n 2")))
  record(read.table(text = "1 'a b'\n3 'c'", quote = "'"))
  record(read.table(text = "1 2\n3", fill = TRUE))
  record(read.table(text = "g\ty\nNew York\t1", header = TRUE, sep = "\t"))
}
