"""What a folder holds, for comparing it before and after."""


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
