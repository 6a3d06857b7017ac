#compdef fragbake
# Completion of fragbake for zsh. The program names the candidates; if it has none, files are offered.
_fragbake() {
    local line entry
    local -a whole keys
    for line in ${(f)"$(${~words[1]} __complete "${(@Q)words[2,CURRENT-1]}" "$PREFIX" 2>/dev/null)"}; do
        entry=${${line%$'\t'}/$'\t'/:}
        if [[ ${line%%$'\t'*} == *= ]]; then keys+=($entry); else whole+=($entry); fi
    done
    if (( $#whole + $#keys )); then
        _describe fragbake whole -- keys -S ''
    else
        compset -P 1 '*='
        _files
    fi
}
if [[ $funcstack[1] == _fragbake ]]; then _fragbake "$@"; else compdef _fragbake fragbake; fi
