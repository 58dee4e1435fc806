# When a file may be the target of a link among the user's settings, as `~/.bashrc` often is one.
lines:
  # It is beneath a folder with one of these names, with or without a dot,
  folders: dotfiles dots dotfile dot-files homesick stow
  # or has one of these, less a leading dot and any extension.
  names: bashrc bash_profile zshrc zshenv zprofile gitconfig npmrc netrc pypirc pgpass
lists:
  # The folders in home whose links are then looked at.
  link_folders: . .config .ssh .aws .kube .claude .config/fish .config/git
