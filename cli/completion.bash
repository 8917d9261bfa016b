# shellcheck shell=bash
# Completion for bash, and for zsh after bashcompinit. It asks the program for every name.

_wavefold() {
    local program=$1 line=${COMP_LINE:0:COMP_POINT} command=() commands names prefix=
    local word=${line##* }
    commands=$("$program" --help | sed -n '/^Commands/,/^$/s/^  \([a-z]*\) .*/\1/p')
    if ((COMP_CWORD > 1)) && grep -qxF -- "${COMP_WORDS[1]}" <<< "$commands"; then
        command=("${COMP_WORDS[1]}")
    fi

    case $word in
    -mcpu=* | --mcpu=*) names=$("$program" --list=processors) ;;
    --only=* | --disable=*) names=$("$program" --list=rules) ;;
    --assume=* | --no-assume=*) names=$("$program" --list=assumptions) ;;
    --llc=* | --clang=* | --llvm-objdump=*) names=$(compgen -c -- "${word#*=}") ;;
    --emit=*) names="ll bc" ;;
    --remarks-format=*) names="text json" ;;
    --list=*) names="rules assumptions processors" ;;
    -*=*) return ;;
    -*) names=$("$program" "${command[@]}" --help |
        sed -n 's/^  \(-[-a-zA-Z0-9]*=\?\).*/\1/p' | sed 's/^-\(-m\(cpu\|attr\|triple\)=\)/& \1/') ;;
    *) if [[ ${command[*]} == rules ]]; then
        names=$("$program" --list=rules)
    elif ((COMP_CWORD == 1)) && [[ $word != */* ]]; then
        names="$commands $(compgen -f -- "$word" | grep -x '[[:alnum:]._-]*')"
    fi ;;
    esac

    # bash completes what follows "=", of which a list's last item is only a part.
    if [[ $word == -*=* ]]; then
        word=${word#*=}
        prefix=${word%"${word##*,}"}
    fi
    mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$names" -- "${word##*,}")
    if [[ ${COMPREPLY[0]} == *= || -d ${COMPREPLY[0]} ]]; then
        compopt -o nospace 2> /dev/null
    fi
}

complete -o default -F _wavefold wavefold
