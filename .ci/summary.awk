# Sums up files of TAP, one for each suite, and exits 1 if a test failed.

function tally(row) {
    return sprintf("%d passed, %d failed, %d skipped",
                   count[row, "Passed"], count[row, "Failed"], count[row, "Skipped"])
}

FNR == 1 {
    suite = FILENAME
    sub(/.*\//, "", suite)
    gsub(/[+]/, "/", suite)
    suites[++suite_count] = suite
}

/^(not )?ok/ {
    outcome = /^not/ ? "Failed" : /# SKIP/ ? "Skipped" : "Passed"
    count[suite, outcome]++
    count["", outcome]++
    sub(/^[^-]*- /, "")
    sub(/ *# SKIP */, ": ")
    listed[outcome] = listed[outcome] outcome " in " suite ": " $0 "\n"
}

END {
    print "\n== Summary"
    for (i = 1; i <= suite_count; i++)
        printf "%-42s %s\n", suites[i], tally(suites[i])
    printf "\n%s%s%s\n", listed["Skipped"], listed["Failed"], tally("")
    exit (count["", "Failed"] > 0)
}
