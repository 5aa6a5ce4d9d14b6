blends: '{}'
decay: '{}'
encoder: '{}'
geometry: '{}'
grid: '{}'
hardware: '{}'
heavy: '{}'
judge: '{}'
ladder: '{}'
lifespan: '{}'
literal: '{}'
max_minutes: '{}'
orbits: '{}'
profile: '{}'
public_data: '{}'
ridge: '{}'
rules: '{}'
run/blends:
  code: 244e850d88decbf5
  profile: '{}'
run/explorer:
  code: 33281900625c6405
  profile: '{}'
run/hardware:
  code: edacd1dbe05dacbf
  profile: '{}'
run/heavy:
  code: 35764c41b8e2eaf0
  profile: '{}'
run/judge:
  code: 27001c9e08821be5
  profile: '{}'
run/ladder:
  code: 163e686a9db895b0
  profile: '{}'
run/lifespan:
  code: 1c1b0f60a5950021
  profile: '{}'
run/orbits:
  code: b00e6d38b40cc19b
  profile: '{}'
run/ridge:
  code: f2ee20d3f1360261
  profile: '{}'
run/rules:
  code: 49e7ec3e98ae4c17
  profile: '{}'
run/srt_ablations:
  code: f28604b0e3b3eb7d
  profile: '{}'
run/srt_bifurcation:
  code: 6752ebf5b4cd0336
  profile: '{}'
run/srt_congress:
  code: 47ffc01d5ab0ac49
  profile: '{}'
run/srt_control:
  code: bc7fc4a9fc244f0e
  profile: '{}'
run/srt_corpus:
  code: 090f403c4cf450b0
  profile: '{}'
run/srt_language:
  code: c7c84fc36f01599e
  profile: '{}'
run/srt_pretrained:
  code: 4cdd198f746d225a
  profile: '{}'
run/srt_reading:
  code: 192dc7e94459dc20
  profile: '{}'
run/srt_signs:
  code: e892a7c1e3d4956f
  profile: '{}'
run/srt_writing:
  code: 170f462b4250228d
  profile: '{}'
run/sweep:
  code: e39541181038050f
  profile: '{}'
run/together:
  code: 5c616e9bc9053acd
  profile: '{}'
sampling: '{}'
srt: '{}'
srt_ablations: '{}'
srt_corpus: '{}'
srt_evaluation: '{}'
srt_finetuning: '{}'
srt_own: '{}'
srt_pretraining: '{}'
srt_reading: '{}'
srt_voices: '{}'
substrates: '{}'
tasks: '{}'
together: '{}'
