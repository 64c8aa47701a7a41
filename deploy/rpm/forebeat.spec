Name: forebeat
Version: %{tarball_version}
Release: %{package_release}
Summary: Predicts what a Pacemaker cluster will do
License: See /usr/share/doc/forebeat
# The libraries are private: the package neither needs the host's nor offers its own.
AutoReqProv: no

# The files are to stay as they are, and an old rpm must be able to unpack them.
%global __os_install_post %{nil}
%global _build_id_links none
%global _binary_payload w6.gzdio

%description
Forebeat turns a CIB into placements, promotions and a transition graph, and
answers what-if questions about it. This package has the command line program,
and the HTTP and gRPC service with its dashboard.

%install
mkdir -p %{buildroot}/usr %{buildroot}/etc/default
tar --extract --file '%{tarball}' --strip-components=1 --directory %{buildroot}/usr
for unit in forebeatd forebeat-audit; do
  mv %{buildroot}/usr/share/forebeat/$unit.env %{buildroot}/etc/default/$unit
done

# Many install the package for the command line alone, so the units start only once enabled.
# A script that failed would keep rpm from upgrading or removing the package.
%post
if [ -d /run/systemd/system ]; then
  systemctl daemon-reload || :
  systemctl try-restart forebeatd.service || :
fi

%preun
if [ "$1" = 0 ] && [ -d /run/systemd/system ]; then
  systemctl disable --now forebeatd.service forebeat-audit.timer || :
fi

%postun
if [ -d /run/systemd/system ]; then
  systemctl daemon-reload || :
fi

%files
%config(noreplace) /etc/default/*
/usr/bin/*
/usr/lib/forebeat
/usr/lib/systemd/system/*
/usr/share/bash-completion/completions/*
/usr/share/doc/forebeat
/usr/share/fish/vendor_completions.d/*
/usr/share/forebeat
/usr/share/man/*/*
/usr/share/zsh/site-functions/*
