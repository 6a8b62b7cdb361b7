# The independent tools that results and speed are compared with. Installed into .toolchain/peers.
channels:
  - conda-forge
dependencies:
  - biopython=1.88
  - hmmlearn=0.3.3
  - weblogo=3.7
  - pillow
  - setuptools<80 # WebLogo imports pkg_resources
