# For `accelerate launch --config_file`: one host with eight GPUs. docs/training.md has the commands.
compute_environment: LOCAL_MACHINE
distributed_type: FSDP
num_machines: 1
num_processes: 8
mixed_precision: "no"  # the backbone is loaded in bfloat16, and the weights that learn stay in float32
fsdp_config:
  fsdp_version: 2
  fsdp_auto_wrap_policy: TRANSFORMER_BASED_WRAP
  fsdp_transformer_layer_cls_to_wrap: LlamaDecoderLayer
  fsdp_reshard_after_forward: true
  fsdp_cpu_ram_efficient_loading: false
  fsdp_activation_checkpointing: false  # it would recompute the blocks without the SRT's hooks
