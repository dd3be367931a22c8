# Turns one help text into roff. With `heading` it goes under that, and otherwise it opens a page.
# An indented line is a term and its meaning, two or more spaces apart. At a depth of four it
# belongs to the term above, and any deeper it goes on with the meaning.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    gsub(/'/, "\\(aq", text)
    gsub(/\^/, "\\(ha", text)
    while (sub(/`/, "\\fB", text))
        sub(/`/, "\\fP", text)
    return "\\&" text
}

function open_entry(text,    gap) {
    gap = index(text, "  ")
    print ".TP\n\\fB" escaped(gap ? substr(text, 1, gap - 1) : text) "\\fP"
    has_meaning = 0
    if (gap)
        add_meaning(substr(text, gap))
}

# A line that starts a sentence starts a line.
function add_meaning(text) {
    sub(/^ +/, "", text)
    if (has_meaning && text ~ /^[A-Z]/)
        print ".br"
    print escaped(text)
    has_meaning = 1
}

BEGIN {
    if (heading)
        print heading
    at_top = 1
}

{
    sub(/ +$/, "")
    depth = match($0, /[^ ]/) - 1
    text = substr($0, depth + 1)
    is_heading = depth == 0 && /:$/ && after_gap && !heading
}

!NF {
    after_gap = 1
    next
}

depth <= 4 && nested != (depth == 4) {
    nested = !nested
    print (nested ? ".RS" : ".RE")
}

/^Usage: / {
    print (heading ? "" : ".SH SYNOPSIS\n") "\\fB" escaped(substr($0, 8)) "\\fP"
    if (!heading)
        print ".SH DESCRIPTION"
    at_top = !heading
    next
}

is_heading {
    match($0, /^[A-Za-z ]+/)
    print ".SH " toupper(substr($0, 1, RLENGTH))
    if (RLENGTH < length($0) - 1)
        print escaped($0)
}

depth == 0 && !is_heading {
    print (after_gap && !at_top ? ".PP\n" : "") escaped($0)
}

depth > 0 && depth <= 4 {
    open_entry(text)
}

depth > 4 {
    add_meaning(text)
}

{
    after_gap = at_top = 0
}

END {
    if (nested)
        print ".RE"
}
