lines:
  # Python and JavaScript beneath a folder of one of these names is installed, and is not read.
  installed_folders: node_modules site-packages dist-packages .venv venv .tox .nox .yarn .pnpm .npm .nvm .pyenv .bun pipx Cellar
