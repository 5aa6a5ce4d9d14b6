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
  code: f7113026a9f37840
  profile: '{}'
run/explorer:
  code: 681212a9bae93ae7
  profile: '{}'
run/hardware:
  code: edacd1dbe05dacbf
  profile: '{}'
run/heavy:
  code: fe3502c71154d58b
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
  code: 28f1498a033256ae
  profile: '{}'
run/srt_congress:
  code: 1c71a9b29f3bbe6a
  profile: '{}'
run/srt_control:
  code: b3408a625d54a6cf
  profile: '{}'
run/srt_corpus:
  code: f95ad0834810586f
  profile: '{}'
run/srt_language:
  code: 70b34df8c8499490
  profile: '{}'
run/srt_pretrained:
  code: f0607d4571752210
  profile: '{}'
run/srt_reading:
  code: b1aefeb81eb4923a
  profile: '{}'
run/srt_signs:
  code: f6820487e3e5699c
  profile: '{}'
run/srt_writing:
  code: 7b870dabc69c8b7e
  profile: '{}'
run/sweep:
  code: e39541181038050f
  profile: '{}'
run/together:
  code: f0fa1a9dc96def40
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
