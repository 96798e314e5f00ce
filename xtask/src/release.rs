//! The files of a release. The GitHub workflow runs this on each system.

use std::{env::consts, fs};

use anyhow::Result;
use xtask::{
    Builder, Profile, site,
    tools::{command, run},
    workspace,
};

pub fn release(target: Option<&str>, web: bool) -> Result<()> {
    crate::dist(Profile::Release)?;
    let target_dir = Builder::new(Profile::Release).target_dir;
    let (out, version) = (target_dir.join("release-files"), env!("CARGO_PKG_VERSION"));
    site::empty(&out)?;

    // Maturin builds the command, which is then packed on its own too.
    let mut build = crate::wheel::build()?;
    build.args(["--release", "--out"]).arg(&out);
    if let Some(target) = target {
        run(command("rustup target add").arg(target))?;
        build.args(["--target", target]);
        // A static program runs with either C library, but pip goes by the wheel's tags.
        build.args(
            ["--compatibility", "manylinux_2_17", "musllinux_1_1"]
                .iter()
                .filter(|_| target.ends_with("musl")),
        );
    }
    // So that it runs on a Windows without Visual C++'s runtime.
    build.env("CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS", "-C target-feature=+crt-static");
    run(build.env("VEGLAS_PANEL", workspace().join("dist")))?;

    let (built, program) = (
        target_dir.join(target.unwrap_or_default()).join("release"),
        format!("veglas{}", consts::EXE_SUFFIX),
    );
    fs::copy(workspace().join("LICENSE"), built.join("LICENSE"))?;
    let system = target.map_or(format!("{}-{}", consts::ARCH, consts::OS), str::to_owned);
    // Windows has tar too. A relative name keeps it from taking `C:` for a host.
    let pack = |name: String| {
        let mut tar = command("tar -czf");
        tar.arg(name).arg("-C").current_dir(&out);
        tar
    };
    run(pack(format!("veglas-{version}-{system}.tar.gz")).arg(&built).args([&program, "LICENSE"]))?;
    if web {
        run(pack(format!("veglas-{version}-site.tar.gz")).arg(workspace().join("dist")).arg("."))?;
        run(command("npm pack --silent ./pkg --pack-destination").arg(&out))?;
    }
    println!("The files are in {}", out.display());
    Ok(())
}
