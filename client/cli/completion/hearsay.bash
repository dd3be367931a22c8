# Bash completion for hearsay and hearsayd.
_hearsay() {
    local words=() word joins='' found
    # Bash splits words at : and =. An address is put together again, and --flag=value stays two.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD}"; do
        if [[ $word == = && ${words[*]: -1} == --* && -z $joins ]]; then
            words+=('') joins=yes
        elif [[ ${#words[@]} -gt 0 && ($word == [:=] || $joins) ]]; then
            words[-1]+=$word
            [[ $word == [:=] ]] && joins=yes || joins=
        else
            words+=("$word")
        fi
    done
    word=${words[-1]}
    found=$("${BASH_SOURCE[0]%/*}/../../hearsay/candidates" "${1/#\~/$HOME}" "${words[@]}")
    COMPREPLY=()
    case $found in
    :files) compopt -o default ;;
    :folders) compopt -o dirnames ;;
    *) mapfile -t COMPREPLY < <(compgen -W "$(cut -f 1 <<<"$found")" -- "$word") ;;
    esac
}
complete -F _hearsay hearsay hearsayd
