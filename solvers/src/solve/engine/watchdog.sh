# Reads an engine's process id, waits for the end of input, and kills all that the engine started.
trap '' HUP INT TERM

# Kills a process, any group that it leads and, where /proc lists them, its descendants.
end() {
    kill -s STOP "$1"
    for list in /proc/"$1"/task/*/children; do
        children=
        read -r children <"$list"
        for child in $children; do end "$child"; done
    done
    kill -s KILL -- "-$1" "$1"
}

read -r engine || exit
read -r _
end "$engine"
